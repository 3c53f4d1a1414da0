#include "solve/backends.hpp"

#include "cycles/families.hpp"
#include "cycles/solve.hpp"

namespace cycles::detail {
namespace {

struct Trial {
  const char* board;
  Method method;
  Rules rules;
  void (*vary)(Options&) = [](Options&) {};
};

/// Bands, whose halo has two planes and goes out while later batches are filled.
void with_halo(Options& options) {
  options.bands = 3;
  options.inner_edges = 4;
  options.reductions.death_moves = false;  // So that one gluing serves both runs.
}

/// The widest keys, and too little device memory for all the finished levels.
void cramped(Options& options) {
  options.key_bits = 512;
  options.gpu_memory = 512 << 10;
}

constexpr std::array kTrials{Trial{"fan:7", Method::blocks, Rules::standard, with_halo},
                             Trial{"house:2", Method::blocks, Rules::misere},
                             Trial{"house:4", Method::parts, Rules::no_death},
                             Trial{"house:3", Method::parts, Rules::no_death, cramped},
                             Trial{"lock:6,2,3", Method::skeleton, Rules::standard}};

std::optional<std::string> fault_in(const Trial& trial, Backend backend) {
  const Position position(make_family(trial.board));
  Options options;
  options.rules = trial.rules;
  options.method = trial.method;
  options.digests = true;
  options.threads = 1;
  options.backend = Backend::cpu;
  trial.vary(options);
  const Result expected = solve(position, options);
  options.backend = backend;
  const Result found = solve(position, options);
  // A run that leaves work to the CPU says so in a note.
  if (!found.notes.empty()) return found.notes.front();
  if (!std::ranges::equal(found.runs, expected.runs, {}, &RunReport::digests, &RunReport::digests))
    return std::string("its values on ") + trial.board + " differ from the CPU's";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_fault(Backend backend, Method method) {
  try {
    // A method with no trial of its own is not taken on trust either.
    if (std::ranges::count(kTrials, method, &Trial::method) == 0)
      return fault_in({"house:3", method, Rules::standard}, backend);
    for (const Trial& trial : kTrials) {
      if (trial.method != method) continue;
      if (std::optional<std::string> fault = fault_in(trial, backend)) return fault;
    }
  } catch (const std::exception& error) {
    return error.what();
  }
  return std::nullopt;
}

}  // namespace cycles::detail
