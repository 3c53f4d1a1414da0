#include "methods/placement.hpp"
#include "system_cuda.cuh"

namespace cycles::detail::cuda {
namespace {

std::atomic<int> chosen_device = 0;

__global__ void do_nothing() {}

void require(cudaError_t status, const std::string& what) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());
  throw LimitError(what + " (" + cudaGetErrorName(status) + ")");
}

constexpr int kToolkit = CUDART_VERSION / 1000;

/// `driver` is the newest CUDA that it runs, as 12020 for 12.2.
std::string old_driver(int driver) {
  return "the NVIDIA driver runs CUDA up to " + std::to_string(driver / 1000) + "." +
         std::to_string(driver % 1000 / 10) + ", and this build is of CUDA " +
         std::to_string(kToolkit) + "." + std::to_string(CUDART_VERSION % 1000 / 10) +
         "; update the driver" + (driver >= 12000 ? ", or build with the driver's CUDA" : "");
}

std::string no_code_for(const cudaDeviceProp& card) {
  constexpr int kOldestInCuda13 = 75;
  const int architecture = 10 * card.major + card.minor;
  return std::string("this build cannot run on the ") + card.name + "; build with " +
         (kToolkit >= 13 && architecture < kOldestInCuda13 ? "CUDA 12 and " : "") +
         "-DCMAKE_CUDA_ARCHITECTURES=" + std::to_string(architecture);
}

}  // namespace

void use_chosen_device() noexcept { static_cast<void>(cudaSetDevice(chosen_device)); }

u64 default_capacity() {
  use_chosen_device();
  std::size_t free = 0;
  std::size_t total = 0;
  system::check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
  free += system::small_pieces.held();
  return free - free / 16;
}

std::string probe(unsigned index) {
  int driver = 0;
  require(cudaDriverGetVersion(&driver), "the NVIDIA driver does not answer");
  if (driver == 0) throw LimitError("no NVIDIA driver is installed");
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  require(status, status == cudaErrorInsufficientDriver ? old_driver(driver)
                  : status == cudaErrorNoDevice         ? "no GPU is visible"
                                                        : "the NVIDIA driver does not start");
  if (count == 0) throw LimitError("no GPU is visible");
  int device = static_cast<int>(index) % count;
  require(index == 0 ? cudaGetDevice(&device) : cudaSetDevice(device), "the GPU does not answer");
  chosen_device = device;
  cudaDeviceProp properties{};
  require(cudaGetDeviceProperties(&properties, device), "the GPU does not answer");
  cudaFuncAttributes attributes{};
  const cudaError_t loaded = cudaFuncGetAttributes(&attributes, do_nothing);
  // A driver cannot compile the PTX of a later toolkit, even within one major version.
  require(loaded,
          loaded == cudaErrorUnsupportedPtxVersion ? old_driver(driver)
          : loaded == cudaErrorNoKernelImageForDevice || loaded == cudaErrorInvalidDeviceFunction
              ? no_code_for(properties)
              : "the GPU does not answer");
  return properties.name;
}

}  // namespace cycles::detail::cuda
