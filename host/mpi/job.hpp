// What the program asks of cycles-mpi.so. MPI is in a module of its own, so that the program starts
// at once, and starts at all, where no MPI is installed.
#pragma once

#include "cycles/ranks.hpp"

namespace cycles::mpi {

/// MPI runs for as long as this lasts.
class Job : public Ranks {
 public:
  /// Among the ranks on this machine.
  [[nodiscard]] virtual unsigned local_rank() const = 0;
  [[nodiscard]] virtual unsigned local_size() const = 0;
  /// Adds up, place by place, the numbers of the ranks on this machine. All call it together.
  virtual void add_up_locally(std::span<unsigned> numbers) = 0;
};

}  // namespace cycles::mpi

/// The caller owns the result. The number changes with Job, so that an old module is refused.
extern "C" cycles::mpi::Job* cycles_start_mpi_2();
