// The nimbers of a body with one leg of any length. For each class of the body there are three
// sequences: with the leg cut short by an arrow that points out, or in, and with the leg unmarked.
// docs/certificates.md gives their equations.
#include "base/message.hpp"
#include "gadgets/classes.hpp"
#include "referee/referee.hpp"
#include "theorems/provers.hpp"

namespace cycles::detail {
namespace {

constexpr u16 kIllegalStub = 0xFFFF;
constexpr u32 kWhole = 2;  // The sequences 0 and 1 are the stubs.

struct ClosedForm {
  u32 from;
  u32 period;
  u32 adds;
};

/// The shortest period that holds on the last three quarters, and adds nothing or itself.
std::optional<ClosedForm> closed_form(std::span<const u16> values) {
  const auto size = static_cast<u32>(values.size());
  for (u32 period = 1; period <= size / 8; ++period) {
    for (const u32 adds : {0U, period}) {
      u32 from = size - period;
      while (from > 0 && values[from - 1] + adds == values[from - 1 + period]) --from;
      if (from <= size / 4) return ClosedForm{from, period, adds};
    }
  }
  return std::nullopt;
}

Json form_json(std::span<const u16> values, ClosedForm form) {
  Json json = CYCLES_FIELDS(form, from, period, adds);
  for (const u16 value : values.first(form.from + form.period))
    json["nimbers"].push_back(value == kIllegalStub ? Json() : Json(value));
  return json;
}

class LegTable {
 public:
  LegTable(const ClassList& classes, u32 length, Context& context)
      : classes_(classes), length_(length), values_(context.memory, 3 * classes.size() * length) {
    context.begin_phase(Phase::backward, 1, static_cast<double>(classes.size()));
    for (u32 body = 0; body < classes.size(); ++body) {
      for (u32 edges = 0; edges < length; ++edges) {
        for (const u32 sequence : {0U, 1U, kWhole})
          row(body, sequence)[edges] = nimber(body, sequence, edges);
      }
      context.advance(1);
    }
  }

  std::span<u16> row(u32 body, u32 sequence) {
    return {&values_[(3UL * body + sequence) * length_], length_};
  }

 private:
  u16 nimber(u32 body, u32 sequence, u32 edges) {
    if (edges == 0 && sequence != kWhole && (classes_[body].full_ports >> sequence) % 2 == 1)
      return kIllegalStub;
    ++stamp_;
    const auto see = [&](u16 value, u32 heap) {
      stamps_[value == kIllegalStub ? value : value ^ heap] = stamp_;
    };
    for (const u32 option : classes_[body].options) see(row(option, sequence)[edges], 0);
    for (const u32 way : {0U, 1U}) {
      const std::span<const u16> stubs = row(body, way);
      for (u32 left = 0; left < edges; ++left) {
        const u32 beyond = edges - 1 - left;
        if (sequence == kWhole) {
          see(stubs[left], beyond);
        } else if (beyond > 0 || way == sequence) {
          see(stubs[left], (beyond + way + sequence) % 2);
        }
      }
    }
    u16 mex = 0;
    while (stamps_[mex] == stamp_) ++mex;
    return mex;
  }

  const ClassList& classes_;
  u32 length_;
  HostArray<u16> values_;
  std::vector<u64> stamps_ = std::vector<u64>(kIllegalStub + 1);
  u64 stamp_ = 0;
};

ClassList classes_of_body(const Frame& frame, Context& context) {
  const std::size_t leg = only_leg(frame).value();
  const VertexId joint = frame.threads[leg].ends[0];
  // With no edge, the leg drops out of the board and frees its joint.
  const Board board = frame.member({{frame.least[0].first, -frame.threads[leg].plus}}).value();
  Board body(board.name());
  for (const Vertex& vertex : board.vertices()) {
    const VertexId copy = body.add_vertex(vertex.name);
    if (vertex.name == std::to_string(joint) ? frame.free[joint] : vertex.free) body.set_free(copy);
  }
  for (const auto [u, v] : board.edges()) body.add_edge(u, v);
  for (const Cell& cell : board.cells()) body.add_cell(cell);
  const VertexId terminal = body.add_vertex(std::to_string(joint));
  if (frame.free[joint]) body.set_free(terminal);
  return classes_of(gadget_rules(body, {&terminal, 1}), context);
}

/// Reads closed forms off legs of up to this many edges. Returns nothing if one shows no period.
std::optional<Json> guess(const Frame& frame, const ClassList& list, u32 longest,
                          Context& context) {
  LegTable table(list, longest, context);
  Json classes = Json::array();
  for (u32 body = 0; body < list.size(); ++body) {
    constexpr std::array kContacts{"neither", "out", "in"};
    constexpr std::array kSequences{"out", "in", "whole"};
    Json& entry = classes.emplace_back(
        Json{{"contact", kContacts.at(list[body].full_ports)}, {"options", list[body].options}});
    for (const u32 sequence : {0U, 1U, kWhole}) {
      const std::optional<ClosedForm> form = closed_form(table.row(body, sequence));
      if (!form) return std::nullopt;
      entry[kSequences.at(sequence)] = form_json(table.row(body, sequence), *form);
    }
  }
  // The theorem counts by the letter, from its least value, and the table counts the leg's edges.
  const auto least = static_cast<u32>(frame.least[0].second);
  const auto shortest =
      static_cast<u32>(frame.threads[only_leg(frame).value()].length(frame.least));
  const std::span<const u16> nimbers =
      table.row(static_cast<u32>(list.size() - 1), kWhole).subspan(std::min(shortest, longest - 1));
  const std::optional<ClosedForm> form = closed_form(nimbers);
  if (!form) return std::nullopt;
  Json keys = form_json(nimbers, *form);
  keys["from"] = least + form->from;
  keys["classes"] = std::move(classes);
  return keys;
}

}  // namespace

std::optional<std::size_t> only_leg(const Frame& frame) {
  const auto has_letter = [](const FrameThread& thread) { return !thread.letter.empty(); };
  if (std::ranges::count_if(frame.threads, has_letter) != 1) return std::nullopt;
  const auto leg = std::ranges::find_if(frame.threads, has_letter);
  const auto place = static_cast<std::size_t>(leg - frame.threads.begin());
  return frame.free[leg->ends[1]] && !frame.is_on_a_cell(place) ? std::optional(place)
                                                                : std::nullopt;
}

NimberProof prove_nimbers(const Frame& frame, double effort, const Options& options) {
  constexpr u32 kFirstTable = 128;
  constexpr u32 kLastTable = 8192;
  constexpr double kMostSteps = 1e10;
  Context context(options);
  const ClassList classes = classes_of_body(frame, context);
  Theorem open;
  open.family = frame.family;
  open.least[{frame.least[0].first}] = static_cast<unsigned>(frame.least[0].second);
  for (u32 longest = kFirstTable; longest <= kLastTable; longest *= 2) {
    if (static_cast<double>(classes.size()) * longest * longest > kMostSteps * effort) break;
    open.obstacle =
        fmt::format("with legs of up to {} edges, some class of the body shows no period", longest);
    std::optional<Json> keys = guess(frame, classes, longest, context);
    if (!keys) continue;
    try {
      return {*keys, referee::check(certificate_of("nimbers", frame, *keys), context)};
    } catch (const referee::Refused& refusal) {
      // A period may have been read off too short a table.
      open.obstacle = fmt::format("with the periods seen on legs of up to {} edges, {}", longest,
                                  refusal.what());
    }
  }
  if (open.obstacle.empty())
    open.obstacle = message("the body has {} classes, which takes more `effort`", classes.size());
  return {nullptr, open};
}

}  // namespace cycles::detail
