// What a solve would cost, found by sampling and without solving.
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
  bool fits = false;  ///< In the memory of the options.
};

struct Forecast {
  Rules rules = Rules::standard;
  unsigned threads = 0;
  std::uint64_t memory = 0;
  std::optional<Prediction> winner;
  /// The further run for a nimber above 0. One of 2 or more takes yet another.
  std::optional<Prediction> nimber;
  std::string obstacle;  ///< Why there is no prediction, if no method takes the board.
};

Forecast forecast(const Position& position, const Options& options);

}  // namespace cycles
