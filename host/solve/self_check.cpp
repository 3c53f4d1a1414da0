#include "solve/self_check.hpp"

#include <algorithm>
#include <array>

#include "cycles/families.hpp"
#include "cycles/solve.hpp"

namespace cycles::detail {

namespace {

struct Trial {
  const char* board;
  Method method;
  Rules rules;
  /// As on a large board: several batches, bands with mail, wide keys, and too little device memory
  /// for all finished levels.
  bool cramped;
};

constexpr std::array kTrials{Trial{"house:4", Method::blocks, Rules::standard, false},
                             Trial{"house:4", Method::blocks, Rules::misere, false},
                             Trial{"house:4", Method::parts, Rules::no_death, false},
                             Trial{"lock:6,2,3", Method::skeleton, Rules::standard, false},
                             Trial{"fan:11", Method::blocks, Rules::no_death, true},
                             Trial{"house:4", Method::parts, Rules::no_death, true}};

bool agrees(const Trial& trial, Backend backend) {
  const Position position(make_family(trial.board));
  Options options;
  options.rules = trial.rules;
  options.method = trial.method;
  options.winner_only = trial.cramped;
  options.digests = true;
  options.backend = Backend::cpu;
  const Result expected = solve(position, options);
  options.backend = backend;
  if (trial.cramped) {
    options.bands = 3;
    options.key_bits = 128;
    options.gpu_memory = trial.method == Method::parts ? 256 << 10 : 0;
  }
  const Result found = solve(position, options);
  return std::ranges::equal(found.runs, expected.runs, {}, &RunReport::digests,
                            &RunReport::digests);
}

}  // namespace

std::optional<std::string> find_fault(Backend backend) {
  try {
    for (const Trial& trial : kTrials) {
      if (!agrees(trial, backend))
        return std::string("its values on ") + trial.board + " differ from the CPU's";
    }
  } catch (const std::exception& error) {
    return error.what();
  }
  return std::nullopt;
}

}  // namespace cycles::detail
