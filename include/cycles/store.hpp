// A store is a workdir that kept the value of every position. docs/servers.md describes its files.
#pragma once

#include <cstdint>
#include <string>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles {

struct StoreInfo {
  std::string path;  ///< For Options::store.
  Rules rules = Rules::standard;
  bool winner_only = false;
};

struct StoreCheck {
  std::uint64_t pieces = 0;     ///< Whose checksums were checked: all of them.
  std::uint64_t positions = 0;  ///< Sampled, and checked against the plain rules.
  std::uint64_t states = 0;     ///< In the store.
  bool full = false;            ///< Every state's value was worked out again from its moves.
  /// The store is a table of form 1, whose values are no longer read. Then `positions` are the
  /// start and those after one move, and they were checked against a fresh solve.
  bool is_outdated = false;
};

/// Throws std::runtime_error that names the fault, or InputError if the folder is no store.
StoreCheck verify_store(const std::string& path, bool full, unsigned samples,
                        const Options& options);

}  // namespace cycles
