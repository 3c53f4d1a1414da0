// What the core library has by itself in place of saving/, threads, gzip and DOT. Its loops run on
// the calling thread, and it refuses the rest.
#include "base/message.hpp"
#include "io/read/readers.hpp"
#include "runtime/parallel.hpp"
#include "solve/runner.hpp"

namespace cycles::detail {

void with_threads(unsigned /*threads*/, const std::function<void()>& work) { work(); }
unsigned thread_count() { return 1; }
unsigned thread_index() { return 0; }
void parallel_tasks(u64 count, const std::function<void(u64)>& task) {
  for (u64 index = 0; index < count; ++index) task(index);
}

std::unique_ptr<Runner> make_runner(Context& context) {
  const Options& options = context.options;
  if (!options.workdir.empty() || !options.store.empty() || options.ranks != nullptr)
    throw LimitError(message("the core library takes no `workdir`, `store` or `ranks`"));
  return std::make_unique<Runner>(context);
}

std::optional<Loaded> load_store(const std::string& /*path*/) { return std::nullopt; }

ReadBytes gunzip(std::string /*start*/, ReadBytes /*more*/) {  // NOLINT(*-value-param)
  throw LimitError("the core library does not read gzip; unpack the file");
}

AttributedGraph read_dot(const std::string& /*text*/, std::size_t& /*line*/) {
  throw LimitError("the core library does not read DOT; export the graph as GraphML");
}

}  // namespace cycles::detail
