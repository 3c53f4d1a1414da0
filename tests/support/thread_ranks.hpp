// Ranks as threads of one process, which tests all but the MPI calls on any machine.
#pragma once

#include "support/support.hpp"

namespace cycles::test {

/// Calls `work(ranks)` on every rank at once, rank 0 on this thread.
void on_ranks(unsigned count, const std::function<void(Ranks&)>& work);

/// `adjust(rank, options)` may give a rank options of its own.
Result solve_on_ranks(const Position& position, const Options& options, unsigned ranks,
                      const std::function<void(unsigned, Options&)>& adjust = {});

}  // namespace cycles::test
