// What a solve would cost, found by counting and sampling, without solving.
#pragma once

#include <optional>
#include <string>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles {

struct Prediction {
  Method method = Method::blocks;
  unsigned inner_edges = 0;
  unsigned symmetries = 1;
  double states = 0;
  double seconds = 0;  ///< On the `cpu` back end, with the threads of the options.
  double bytes = 0;
  double device_bytes = 0;  ///< With less, a GPU leaves some of the work to the host.
  double disk_bytes = 0;    ///< With a workdir.
  bool fits = false;        ///< In the memory of the options.
  double gpu_seconds = 0;   ///< On a card like the one in docs/performance.md, if the run fits it.
  bool finds_nimbers = false;  ///< The run finds the nimber of its game along with the winner.
};

struct Forecast {
  Rules rules = Rules::standard;
  unsigned ranks = 1;  ///< Threads and memory, here and in the predictions, are for each.
  unsigned threads = 0;
  std::uint64_t memory = 0;
  std::uint64_t gpu_memory = 0;      ///< 0 if the options give none.
  std::optional<Prediction> winner;  ///< None if there is an obstacle, or if no search is needed.
  std::optional<Prediction> other;  ///< The winner by the method not chosen, if it takes the board.
  /// The further run for a nimber above 0, if it takes one. By blocks, 2 or more takes another.
  std::optional<Prediction> nimber;
  std::string obstacle;  ///< Why there is no prediction, if no method takes the board.
};

Forecast forecast(const Position& position, const Options& options, unsigned ranks = 1);

}  // namespace cycles
