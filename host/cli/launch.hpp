// A solve or a survey that mpirun or srun has started on several ranks.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "mpi/job.hpp"

namespace cycles::cli {

/// The file that holds the MPI code, if this installation has it.
std::optional<std::string> find_mpi_module();

class Launch {
 public:
  /// If there are several ranks, joins them, and gives the options this rank's share of the
  /// machine. Throws LimitError if MPI cannot be used.
  explicit Launch(Options& options);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  /// Rank 0 dismisses the others.
  ~Launch();

  [[nodiscard]] bool serves() const { return job_ && job_->rank() > 0; }

 private:
  std::unique_ptr<mpi::Job> job_;
};

}  // namespace cycles::cli
