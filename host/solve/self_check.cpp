#include "solve/self_check.hpp"

#include <algorithm>

#include "cycles/families.hpp"
#include "cycles/solve.hpp"

namespace cycles::detail {

std::optional<std::string> find_fault(Backend backend) {
  const Position position(make_family("house:4"));
  try {
    for (const auto& [method, rules] : {std::pair{Method::blocks, Rules::standard},
                                        {Method::blocks, Rules::misere},
                                        {Method::parts, Rules::no_death}}) {
      Options options;
      options.rules = rules;
      options.method = method;
      options.digests = true;
      options.backend = Backend::cpu;
      const Result expected = solve(position, options);
      options.backend = backend;
      const Result found = solve(position, options);
      if (!std::ranges::equal(found.runs, expected.runs, {}, &RunReport::digests,
                              &RunReport::digests)) {
        return "its values on house:4 differ from the CPU's";
      }
    }
  } catch (const std::exception& error) {
    return error.what();
  }
  return std::nullopt;
}

}  // namespace cycles::detail
