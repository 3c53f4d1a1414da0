// What `backend = auto` says on a machine whose GPU it cannot use.
#include "solve/backends.hpp"

#include "support/support.hpp"

namespace cycles::test {
namespace {

template <bool kWasted>
const GpuStatus& unusable_gpu() {
  static const GpuStatus status{false, "the driver is too old", kWasted};
  return status;
}

std::vector<std::string> notes_on_placing(double core_seconds, const GpuStatus& (*gpu)(),
                                          Options options = {}) {
  options.threads = 2;
  detail::Context context(options);
  EXPECT_EQ(detail::place_run({.core_seconds = core_seconds, .cores_in_a_card = 120},
                              Method::blocks, context, gpu)
                .backend,
            Backend::cpu);
  return context.notes;
}

TEST(AnUnusableGpu, IsExplainedOnlyIfItIsThereAndWouldHaveBeenTaken) {
  EXPECT_THAT(notes_on_placing(600, unusable_gpu<true>), ElementsAre(HasSubstr("too old")));
  EXPECT_THAT(notes_on_placing(600, unusable_gpu<false>), IsEmpty());
  EXPECT_THAT(notes_on_placing(0.1, unusable_gpu<true>), IsEmpty());
  Options on_cpu;
  on_cpu.backend = Backend::cpu;
  EXPECT_THAT(notes_on_placing(600, unusable_gpu<true>, on_cpu), IsEmpty());
}

TEST(AnUnusableGpu, IsExplainedOnceAndBeforeTheRun) {
  std::vector<std::string> heard;
  Options options;
  options.on_note = [&](const std::string& note) { heard.push_back(note); };
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(notes_on_placing(600, unusable_gpu<true>, options), IsEmpty());
  EXPECT_THAT(heard, ElementsAre(HasSubstr("too old")));
}

}  // namespace
}  // namespace cycles::test
