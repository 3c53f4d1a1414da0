#include "cli/launch.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cycles/devices.hpp"
#include "cycles/errors.hpp"
#include "runtime/machine.hpp"

namespace cycles::cli {
namespace {

std::optional<unsigned long> variable(const char* name) {
  const char* const text = std::getenv(name);
  return text == nullptr ? std::nullopt : std::optional(std::strtoul(text, nullptr, 10));
}

/// As Open MPI, MPICH and Slurm's PMIx tell it.
unsigned long launched_ranks() {
  if (variable("CYCLES_MPI") == 0UL) return 1;
  if (const auto size = variable("OMPI_COMM_WORLD_SIZE")) return *size;
  if (const auto size = variable("PMI_SIZE")) return *size;
  return variable("PMIX_RANK") ? variable("SLURM_STEP_NUM_TASKS").value_or(1) : 1;
}

std::unique_ptr<mpi::Job> start_mpi(unsigned long ranks) {
  const auto refuse = [&](const std::string& cause) {
    return LimitError(fmt::format(
        "this was started on {} ranks, but {}; with CYCLES_MPI=0 each solves alone", ranks, cause));
  };
  const std::optional<std::string> path = find_mpi_module();
  if (!path) throw refuse("it was built without MPI");
  void* const module = dlopen(path->c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const start = module != nullptr ? dlsym(module, "cycles_start_mpi_2") : nullptr;
  if (start == nullptr) throw refuse(fmt::format("its MPI cannot be loaded: {}", dlerror()));
  std::unique_ptr<mpi::Job> job(reinterpret_cast<decltype(&cycles_start_mpi_2)>(start)());
  if (job->size() != ranks)
    throw refuse("the launcher is not that of the MPI that it was built with");
  return job;
}

/// A launcher may give each rank cores of its own, or let them all run on the same ones.
unsigned threads_for_rank(mpi::Job& job) {
  const std::vector<unsigned> mask = detail::affinity_mask();
  std::vector<unsigned> users = mask;
  job.add_up_locally(users);
  const unsigned cores = detail::share_of_cores(mask, users);
  const std::optional<unsigned> quota = detail::cpu_quota();
  return quota ? std::clamp(*quota / job.local_size(), 1U, cores) : cores;
}

}  // namespace

std::optional<std::string> find_mpi_module() {
  std::error_code absent;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", absent).parent_path();
  for (const std::filesystem::path& place : {folder, folder / CYCLES_MODULE_FOLDER}) {
    if (std::filesystem::exists(place / "cycles-mpi.so", absent)) return place / "cycles-mpi.so";
  }
  return std::nullopt;
}

Launch::Launch(Options& options) {
  const unsigned long ranks = launched_ranks();
  if (ranks <= 1) return;
  job_ = start_mpi(ranks);
  options.ranks = job_.get();
  choose_gpu(job_->local_rank());
  if (options.memory == 0) options.memory = detail::default_memory_budget() / job_->local_size();
  const unsigned threads = threads_for_rank(*job_);
  if (options.threads == 0) options.threads = threads;
}

Launch::~Launch() {
  if (job_ && !serves()) dismiss(*job_);
}

}  // namespace cycles::cli
