// Checks that the closed forms of a leg satisfy their equations. A lemma in docs/certificates.md
// shows that they do so for every length if they do for the lengths below eight spans.
#include <numeric>

#include "referee/referee.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail::referee {
namespace {

constexpr int kMostSpan = 2048;
constexpr int kSpansChecked = 8;
constexpr int kNoPosition = -1;

/// f(k + period) = f(k) + adds, for k >= from.
struct Sequence {
  Sequence(const Json& json, int first)
      : from(number_in(json.at("from"), first, first + kMostSpan, "the start of a period") - first),
        period(number_in(json.at("period"), 1, kMostSpan, "a period")),
        adds(number_in(json.at("adds"), 0, kMostSpan, "what a period adds")) {
    for (const Json& value : json.at("nimbers"))
      values.push_back(value.is_null() ? kNoPosition
                                       : number_in(value, 0, 2 * kMostSpan, "a nimber"));
    if (std::ssize(values) != from + period)
      refuse("a list of nimbers does not end with its first period");
    if (adds != 0 && adds != period) refuse("a period must add nothing, or its own length");
  }

  [[nodiscard]] int at(int k) const {
    const int rounds = k < from ? 0 : (k - from) / period;
    return values[static_cast<std::size_t>(k - rounds * period)] + rounds * adds;
  }

  int from;
  int period;
  int adds;
  std::vector<int> values;
};

struct BodyClass {
  std::array<bool, 2> is_full;  ///< All the body's edges at the terminal point out, or in.
  std::vector<std::size_t> options;
  std::array<Sequence, 3> sequences;  ///< The stubs that point out and in, and the whole leg.
};

constexpr std::size_t kWhole = 2;

std::vector<BodyClass> read_classes(const Json& list) {
  std::vector<BodyClass> classes;
  for (const Json& own : list) {
    const std::string contact = own.at("contact");
    if (contact != "out" && contact != "in" && contact != "neither")
      throw InputError("a contact is out, in or neither");
    std::vector<std::size_t> options;
    for (const Json& option : own.at("options")) {
      options.push_back(
          static_cast<std::size_t>(number_in(option, 0, static_cast<int>(classes.size()) - 1,
                                             "an option, which is an earlier class,")));
    }
    classes.push_back(
        {{contact == "out", contact == "in"},
         std::move(options),
         {Sequence(own.at("out"), 0), Sequence(own.at("in"), 0), Sequence(own.at("whole"), 0)}});
    const auto& [out, in, whole] = classes.back().sequences;
    if (whole.adds != 0 && (out.adds != 0 || in.adds != 0))
      refuse(fmt::format("the nimbers of class {} grow both with a whole leg and with a stub",
                         classes.size() - 1));
  }
  if (classes.empty()) throw InputError("the body has no class");
  return classes;
}

/// A multiple of every period, and of a power of 2 that is above each value of a bounded sequence.
/// No period starts later, and each value of a growing sequence is nearer than that to its length.
int span_of(const std::vector<BodyClass>& classes) {
  std::int64_t unit = 2;
  int least = 2;
  for (const BodyClass& own : classes) {
    for (const auto& [from, period, adds, values] : own.sequences) {
      least = std::max(least, from);
      for (int k = 0; const int value : values) {
        if (adds != 0) least = std::max(least, std::abs(value - k++) + 1);
        if (adds == 0 && value > 0)
          unit = std::lcm(unit, std::bit_ceil(static_cast<unsigned>(value) + 1));
      }
      unit = std::lcm(unit, period);
      if (unit > kMostSpan)
        refuse(fmt::format("its periods have no common span up to {}", kMostSpan));
    }
  }
  return static_cast<int>((least + unit - 1) / unit * unit);
}

/// Checks the three equations of one class, for every length below `lengths`.
void check_class(const std::vector<BodyClass>& classes, std::size_t number, int lengths) {
  const BodyClass& own = classes[number];
  std::array<std::vector<int>, 2> stubs;
  for (const std::size_t way : {0U, 1U}) {
    for (int k = 0; k < lengths; ++k) stubs.at(way).push_back(own.sequences.at(way).at(k));
  }
  std::vector<char> is_option;
  for (int k = 0; k < lengths; ++k) {
    for (const std::size_t end : {0U, 1U, 2U}) {
      const int claimed = own.sequences.at(end).at(k);
      const int values_that_matter = claimed + 1;
      is_option.assign(static_cast<std::size_t>(values_that_matter), 0);
      const auto move_to = [&](int value, int heap) {
        if (value != kNoPosition && (value ^ heap) <= claimed)
          is_option[static_cast<std::size_t>(value ^ heap)] = 1;
      };
      for (const std::size_t option : own.options)
        move_to(classes[option].sequences.at(end).at(k), 0);
      for (const std::size_t way : {0U, 1U}) {
        for (int beyond = k - 1;
             const int stub : std::span(stubs.at(way)).first(static_cast<std::size_t>(k))) {
          if (end == kWhole) move_to(stub, beyond);
          if (end != kWhole && (beyond > 0 || way == end))
            move_to(stub, (beyond + (way == end ? 0 : 1)) % 2);
          --beyond;
        }
      }
      const bool is_position = k > 0 || end == kWhole || !own.is_full.at(end);
      const auto mex = std::ranges::find(is_option, 0) - is_option.begin();
      if (claimed != (is_position ? mex : kNoPosition)) {
        refuse(fmt::format("the nimber of class {} with a {} of {} is not the mex of its options",
                           number, end == kWhole ? "whole leg" : "stub", k));
      }
    }
  }
}

}  // namespace

void check_nimbers(const Json& certificate, const Boards& boards, Theorem& theorem,
                   Context& context) {
  const auto has_letter = [](const Path& path) { return !path.letter.empty(); };
  const auto leg = std::ranges::find_if(boards.paths, has_letter);
  const auto place = static_cast<std::size_t>(leg - boards.paths.begin());
  if (boards.least.size() != 1 || std::ranges::count_if(boards.paths, has_letter) != 1 ||
      !boards.free[leg->end] || boards.is_on_a_cell(place) || !boards.is_board(boards.least))
    refuse("its boards are not a body with one leg");

  const std::vector<BodyClass> classes = read_classes(certificate.at("classes"));
  check_body(certificate.at("classes"), boards, place, context);
  const int span = span_of(classes);
  parallel_tasks(classes.size(), [&](u64 number) {
    context.poll();
    check_class(classes, number, kSpansChecked * span);
  });

  // Two sequences that grow alike agree for good if they do for both periods together.
  const int first = boards.least.begin()->second;
  const Sequence claimed(certificate, first);
  const Sequence& proved = classes.back().sequences[kWhole];
  const int shortest = leg->length(boards.least);
  for (int n = 0; n <= claimed.from + proved.from + claimed.period * proved.period; ++n) {
    if (claimed.at(n) != proved.at(shortest + n))
      refuse(fmt::format("the nimber at {} is {}, which the theorem does not say", first + n,
                         proved.at(shortest + n)));
  }
  theorem.nimbers = {static_cast<unsigned>(first + claimed.from),
                     static_cast<unsigned>(claimed.period),
                     static_cast<unsigned>(claimed.adds),
                     {claimed.values.begin(), claimed.values.end()}};
  theorem.states = classes.size();
  theorem.proved = true;
}

}  // namespace cycles::detail::referee
