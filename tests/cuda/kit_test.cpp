// The script of the GPU kit, with stand-ins for the programs that it runs.
#include <fmt/format.h>

#include "support/program.hpp"

namespace cycles::test {
namespace {

/// What the stand-ins print. `$backend` is the back end that the program was given.
struct Machine {
  std::string gpu_line = "GPU: none: no NVIDIA driver is installed";
  std::string cards = "No devices were found";
  std::string variables = "env";
  std::string solved = R"({"winner":"first","method":"blocks","backend":"$backend"})";
  std::string tested = "[  PASSED  ] 1 test.";
};

Outcome run_kit(const Machine& machine) {
  const TempFolder kit;
  kit.write("run", read_file(data_folder() / "../../scripts/lib/gpu-check-run"));
  kit.write("bin/cycles", fmt::format("#!/bin/bash\n[[ $1 == --version ]] && echo '{}' && exit\n"
                                      "backend=${{@: -3:1}}\ncat <<END\n{}\nEND\n",
                                      machine.gpu_line, machine.solved));
  kit.write(
      "bin/cycles_tests",
      fmt::format("#!/bin/bash\n[[ $1 == *list* ]] && printf 'Suite.\\n  One\\n  Two\\n' && exit\n"
                  "[[ $2 == *One ]] && echo '{}' || echo '[  PASSED  ] 1 test.'\n",
                  machine.tested));
  kit.write("bin/nvidia-smi", fmt::format("#!/bin/sh\necho '{}'\n", machine.cards));
  return run_shell(
      fmt::format("cd {}; chmod +x bin/*; mkdir data; unset OUT CUDA_VISIBLE_DEVICES\n"
                  "PATH=$PWD/bin:$PATH {} bash run --quick",
                  kit.path().string(), machine.variables));
}

void expect_failure(const Machine& machine, const std::string& reason) {
  const Outcome outcome = run_kit(machine);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr(reason));
  EXPECT_THAT(outcome.out, HasSubstr("| `census")) << "one failure must not end the kit";
}

TEST(TheGpuKit, FailsOnAFallBackADisagreementOrASkippedTest) {
  expect_failure({.solved = R"({"winner":"first","method":"blocks","backend":"cpu"})"},
                 "fell back");
  expect_failure({.solved = "cycles: note: the CPU is used instead"}, "fell back");
  expect_failure({.solved = R"({"winner":"$backend"})"}, "answers differ");
  expect_failure({.tested = "[  PASSED  ] 0 tests."}, "the test Suite.One");
}

TEST(TheGpuKit, FailsIfACardIsThereButUnusedUnlessItIsHidden) {
  EXPECT_EQ(run_kit({}).code, 0);
  EXPECT_EQ(run_kit({.gpu_line = "GPU: none: the machine has a card, but its driver is old"}).code,
            3);
  EXPECT_EQ(run_kit({.cards = "GPU 0: Tesla V100"}).code, 3);
  EXPECT_EQ(run_kit({.cards = "GPU 0: Tesla V100", .variables = "CUDA_VISIBLE_DEVICES="}).code, 0);
}

}  // namespace
}  // namespace cycles::test
