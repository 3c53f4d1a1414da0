#include "survey/batch_task.hpp"

#include "methods/skeleton/method.hpp"
#include "methods/skeleton/plan.hpp"
#include "runtime/parallel.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"

namespace cycles::detail {
namespace {

using skeleton::Form;
using skeleton::Skeleton;

Json pack_form(const Form& form) {
  Json threads = Json::array();
  for (const auto& [ends, copies] : form.threads) threads.push_back(Json::array({ends, copies}));
  Json rounds = Json::array();
  for (const auto [forward, backward] : form.rounds)
    rounds.push_back(Json::array({forward, backward}));
  const auto [whole, forward, backward, joints] = form.start;
  return Json::array({threads, rounds, whole, forward, backward, joints});
}

Form unpack_form(const Json& packed) {
  Form form{{}, {}, {packed.at(2), packed.at(3), packed.at(4), packed.at(5)}};
  for (const Json& thread : packed.at(0)) form.threads.push_back({thread.at(0), thread.at(1)});
  for (const Json& round : packed.at(1)) form.rounds.push_back({round.at(0), round.at(1)});
  return form;
}

/// A digit for each arrow, and a comma after each thread.
std::string pack_marks(const Skeleton& member) {
  std::string text;
  for (const skeleton::Marks& marks : member.marks) {
    for (const Arrow arrow : marks) text += static_cast<char>('0' + static_cast<int>(arrow));
    text += ',';
  }
  return text;
}

/// In place of its board's darts, it has its own, numbered thread after thread.
Skeleton unpack_member(const Form& form, std::string_view text) {
  Skeleton member{form, {}, {}};
  member.marks.resize(form.threads.size());
  member.darts.resize(form.threads.size());
  for (Dart thread = 0, dart = 0; const char digit : text) {
    if (digit == ',') {
      ++thread;
      continue;
    }
    member.marks[thread].push_back(static_cast<Arrow>(digit - '0'));
    member.darts[thread].push_back(2 * dart++);
  }
  return member;
}

Json solve_members(std::span<const Skeleton* const> members, Context& context) {
  const Stopwatch watch;
  const Form& form = members[0]->form;
  const Rules rules = rules_of_batches(context.options);
  const std::vector<skeleton::Shape> shapes = all_shapes(form, rules, ~std::size_t{0}).value();
  std::vector<skeleton::Reach> reach(form.threads.size());
  for (const Skeleton* member : members) {
    for (std::size_t i = 0; const skeleton::Reach& own : reach_of(*member)) reach[i++].take_in(own);
  }
  std::optional<skeleton::Nimbers> filled;
  run_placed(
      predict(form, reach, shapes, rules), Method::skeleton, context,
      [&](Placement placement) { filled.emplace(members, shapes, rules, placement, context); });
  const skeleton::Nimbers& nimbers = *filled;
  const double seconds_each = watch.seconds() / static_cast<double>(members.size());

  std::vector<Json> found(members.size());
  constexpr u64 kMembersATask = 64;
  parallel_ranges(members.size(), kMembersATask, [&](u64 first, u64 count) {
    for (u64 i = first; i < first + count; ++i) {
      const u32 nimber = nimbers.of(*members[i]);
      std::vector<Dart> winning;
      if (nimber != 0) {
        for (const auto& [dart, after] : nimbers.options_of(*members[i])) {
          if (after == 0) winning.push_back(dart);
        }
      }
      found[i] = Json::array(
          {nimber, winning, nimbers.report().backend, seconds_each, context.memory.peak()});
    }
  });
  return found;
}

}  // namespace

Rules rules_of_batches(const Options& options) {
  return options.winner_only ? winner_question(options).rules : options.rules;
}

Json batch_task(std::span<const Skeleton* const> members) {
  Json marks = Json::array();
  for (const Skeleton* member : members) marks.push_back(pack_marks(*member));
  return {{"form", pack_form(members[0]->form)}, {"marks", std::move(marks)}};
}

bool is_batch_task(const Json& task) { return task.contains("form"); }

Json do_batch_task(const Json& task, const Options& options) {
  const Form form = unpack_form(task.at("form"));
  std::vector<Skeleton> skeletons;
  for (const Json& marks : task.at("marks"))
    skeletons.push_back(unpack_member(form, marks.get_ref<const std::string&>()));
  std::vector<const Skeleton*> members;
  for (const Skeleton& skeleton : skeletons) members.push_back(&skeleton);
  Options alone = options;
  alone.ranks = nullptr;
  alone.time_limit.reset();
  Context context(alone);
  Json found = Json::array();
  try {
    with_threads(options.threads, [&] { found = solve_members(members, context); });
  } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): each row may fit alone.
  }
  for (const std::string& note : context.notes) context.note(note);
  return found;
}

Result result_from_batch(const Position& position, const Json& found, const Options& options) {
  std::vector<Move> winning;
  if (!found.at(1).empty()) {
    const Skeleton skeleton = skeleton::skeleton_of(position.board()).value();
    std::vector<Dart> darts;
    for (const auto& thread : skeleton.darts)
      darts.insert(darts.end(), thread.begin(), thread.end());
    for (const Dart own : found.at(1))
      winning.push_back(position.patterns().move_of(darts.at(edge_of(own)) ^ own % 2));
  }
  Result result = result_of(position, options.rules, found.at(0) != 0, winning);
  if (!options.winner_only) result.nimber = found.at(0).get<unsigned>();
  result.method = Method::skeleton;
  result.backend = found.at(2);
  result.seconds = found.at(3);
  result.peak_bytes = found.at(4);
  return result;
}

}  // namespace cycles::detail
