// The one function that the page's Worker calls, as web/page/worker.js does.
#include "base/message.hpp"
#include "cycles/errors.hpp"
#include "page/answers.hpp"
#include "runtime/stopwatch.hpp"

/// Posts a piece of an answer to the page. web/page/post.js defines it.
extern "C" void post_json(const char* text);

namespace cycles::page {
namespace {

void post(const Json& json) { post_json(detail::printable_json(json).c_str()); }

void post_progress(const Progress& progress) {
  constexpr double kSecondsBetween = 0.1;
  static detail::Stopwatch since_last;
  if (since_last.seconds() < kSecondsBetween) return;
  since_last = {};
  const double share = static_cast<double>(progress.done) /
                       static_cast<double>(std::max<std::uint64_t>(1, progress.total));
  post({{"progress", {{"isLastPass", progress.phase == Phase::backward}, {"share", share}}}});
}

void answer(const Json& request) {
  static Solver solver;
  Options options;
  options.threads = 1;
  options.memory = request.at("memory");
  options.on_progress = post_progress;
  const std::string ask = request.at("ask");
  if (ask == "catalog") post(catalog());
  if (ask == "view") post(view_of(request));
  if (ask == "file") post({{"text", file_of(request, options)}});
  if (ask == "solve") solver.solve(request, options, post);
}

}  // namespace
}  // namespace cycles::page

extern "C" void answer_request(const char* request) {
  using namespace cycles;
  // The page has no options, so its messages name those of the command.
  detail::name_options_with(detail::flag_for);
  try {
    page::answer(page::Json::parse(request));
  } catch (const std::bad_alloc&) {
    page::post({{"error", "the browser gives no more memory"}});
  } catch (const std::exception& error) {
    page::post({{"error", error.what()}});
  }
}
