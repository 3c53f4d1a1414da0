#include "engine/placement.hpp"
#include "system_cuda.cuh"

namespace cycles::detail::cuda {
namespace {

__global__ void do_nothing() {}

void require(cudaError_t status, const std::string& what) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());
  throw LimitError(what + " (" + cudaGetErrorName(status) + ")");
}

}  // namespace

void choose_device(unsigned index) {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess && count > 0)
    static_cast<void>(cudaSetDevice(static_cast<int>(index) % count));
  static_cast<void>(cudaGetLastError());  // probe() says what is wrong, if a GPU is wanted.
}

u64 default_capacity() {
  std::size_t free = 0;
  std::size_t total = 0;
  system::check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
  free += system::small_pieces.held();
  return free - free / 16;
}

std::string probe() {
  int driver = 0;
  require(cudaDriverGetVersion(&driver), "the NVIDIA driver does not answer");
  if (driver == 0) throw LimitError("no NVIDIA driver is installed");
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  require(status, status == cudaErrorInsufficientDriver ? "the NVIDIA driver is older than CUDA " +
                                                              std::to_string(CUDART_VERSION / 1000)
                                                        : "no GPU is visible");
  if (count == 0) throw LimitError("no GPU is visible");
  int device = 0;
  cudaDeviceProp properties{};
  require(cudaGetDevice(&device), "the GPU does not answer");
  require(cudaGetDeviceProperties(&properties, device), "the GPU does not answer");
  const std::string name = properties.name;
  cudaFuncAttributes attributes{};
  require(cudaFuncGetAttributes(&attributes, do_nothing),
          "this build cannot run on the " + name + "; build with -DCMAKE_CUDA_ARCHITECTURES=" +
              std::to_string(10 * properties.major + properties.minor));
  return name;
}

}  // namespace cycles::detail::cuda
