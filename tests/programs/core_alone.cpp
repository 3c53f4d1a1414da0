// Links the core library and nothing else, and uses each part of it. scripts/core-check runs it.
#include <iostream>

#include "cycles/analysis.hpp"
#include "cycles/convert.hpp"
#include "cycles/draw.hpp"
#include "cycles/errors.hpp"
#include "cycles/load.hpp"
#include "cycles/predict.hpp"
#include "cycles/rule_list.hpp"
#include "cycles/strategy.hpp"
#include "cycles/theorem.hpp"

namespace {

using namespace cycles;

int failures = 0;

void check(bool holds, std::string_view what) {
  std::cout << (holds ? "ok      " : "FAILED  ") << what << '\n';
  failures += holds ? 0 : 1;
}

Options by(Method method) {
  Options options;
  options.method = method;
  options.threads = 4;
  return options;
}

template <class Work>
bool is_refused(Work work) {
  try {
    work();
  } catch (const LimitError&) {
    return true;
  }
  return false;
}

}  // namespace

int main() {
  const Position lollipop = load_board("lollipop:5,4").position;
  const Result expected = solve(lollipop, by(Method::reference));
  for (const Method method :
       {Method::automatic, Method::blocks, Method::parts, Method::skeleton, Method::gadgets}) {
    const Result found = solve(lollipop, by(method));
    check(found.nimber == expected.nimber && found.winning_moves == expected.winning_moves,
          name_of(method));
  }
  const Position house = load_board("two-story-house").position;
  check(forecast(house, {}).winner.has_value(), "a prediction");
  check(analyze(house, {}).positions == 7473, "an analysis");
  check(verify_strategy(find_strategy(house)) > 0, "a strategy");
  check(find_proof(load_board("grid:2x2").position).has_value(), "a proof");
  check(prove({"spokes:1,4,n"}).proved, "a theorem");
  check(draw(house, lay_out(house.board()), {}).find("<svg") != std::string::npos, "a picture");
  const std::string graphml = convert(house, Target::graphml).bytes;
  check(solve(read_board(graphml, "text").position, {}).nimber == 1, "a reader");

  Options saving;
  saving.workdir = "unused";
  check(is_refused([&] { solve(house, saving); }), "no workdir");
  Options on_device;
  on_device.backend = Backend::thrust_host;
  check(is_refused([&] { solve(house, on_device); }), "no device");
  check(is_refused([] { read_board("graph { a -- b }", "text"); }), "no DOT");
  return failures;
}
