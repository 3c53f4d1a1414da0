// The script of the GPU kit, with stand-ins for the programs that it runs.
#include <fmt/format.h>

#include "support/program.hpp"

namespace cycles::test {
namespace {

Outcome run_kit(const std::string& gpu_line, const std::string& cards,
                const std::string& variables = {}) {
  const TempFolder kit;
  kit.write("run", read_file(data_folder() / "../../scripts/lib/gpu-check-run"));
  kit.write("bin/cycles", fmt::format("#!/bin/sh\necho '{}'\n", gpu_line));
  kit.write("bin/cycles_tests", "#!/bin/sh\n");
  kit.write("bin/nvidia-smi", fmt::format("#!/bin/sh\necho '{}'\n", cards));
  return run_shell(
      fmt::format("cd {}; chmod +x bin/*; unset OUT CUDA_VISIBLE_DEVICES\n"
                  "PATH=$PWD/bin:$PATH {} bash run --quick",
                  kit.path().string(), variables));
}

TEST(TheGpuKit, FailsIfACardIsThereButUnusedUnlessItIsHidden) {
  const std::string no_driver = "GPU: none: no NVIDIA driver is installed";
  EXPECT_EQ(run_kit(no_driver, "").code, 0);
  EXPECT_EQ(run_kit("GPU: none: the machine has a card, but its driver is old", "").code, 3);
  EXPECT_EQ(run_kit(no_driver, "GPU 0: Tesla V100").code, 3);
  EXPECT_EQ(run_kit(no_driver, "GPU 0: Tesla V100", "CUDA_VISIBLE_DEVICES=").code, 0);
}

}  // namespace
}  // namespace cycles::test
