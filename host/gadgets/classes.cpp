#include "gadgets/classes.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/text.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail {
namespace {

/// The rest of the board is one last edge, which is in every port and is never glued on.
CompiledRules with_outside(const GadgetRules& gadget) {
  CompiledRules rules{std::vector<Move>(2 * (gadget.edges + 1UL)), {}};
  for (const std::vector<Dart>& port : gadget.ports) {
    rules.patterns.push_back({PatternKind::vertex, port});
    rules.patterns.back().darts.push_back(2 * gadget.edges);
  }
  rules.patterns.insert(rules.patterns.end(), gadget.patterns.begin(), gadget.patterns.end());
  return rules;
}

/// Each next edge leaves the fewest patterns open, since those multiply the classes.
std::vector<EdgeId> gluing_order(const CompiledRules& rules, u32 edges) {
  std::vector<std::vector<u32>> through(edges + 1);
  for (u32 pattern = 0; pattern < rules.patterns.size(); ++pattern) {
    for (const Dart dart : rules.patterns[pattern].darts) through[edge_of(dart)].push_back(pattern);
  }
  std::vector<std::size_t> glued(rules.patterns.size());
  const auto opened_by = [&](EdgeId edge) {
    std::pair<int, int> opened;
    for (const u32 pattern : through[edge]) {
      opened.first += (glued[pattern] == 0 ? 1 : 0) -
                      (glued[pattern] + 1 == rules.patterns[pattern].darts.size() ? 1 : 0);
      opened.second -= glued[pattern] > 0 ? 1 : 0;
    }
    return opened;
  };
  std::vector<EdgeId> order(edges);
  std::iota(order.begin(), order.end(), 0);
  for (auto next = order.begin(); next != order.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, order.end(), {}, opened_by));
    for (const u32 pattern : through[*next]) ++glued[pattern];
  }
  return order;
}

std::optional<ClassList> glue(const GadgetRules& gadget, MemoryBudget& memory, const Context* stops,
                              double& work_left) {
  constexpr double kWorkForAStep = 100;
  const CompiledRules rules = with_outside(gadget);
  Contacts contacts(rules, Rules::no_death, memory);
  const std::unique_ptr<Gluer> gluer = cpu::make_gluer(empty_piece(memory), memory, stops);
  for (const EdgeId edge : gluing_order(rules, gadget.edges)) {
    GlueStep step(gluer->outline(), contacts.add_edge(edge));
    work_left -= kWorkForAStep + step.pairs;
    if (work_left < 0) return std::nullopt;
    step.root_entries.resize(1);  // Only the classes that the unmarked gadget needs are kept.
    gluer->glue(step);
  }
  const Classes classes = gluer->take();
  const std::vector<Contact> bits = contacts.as_bits();
  constexpr u64 kBytesAClass = 64;
  memory.require(kBytesAClass * classes.outline.size() + sizeof(u32) * classes.outline.options);
  ClassList list(classes.outline.size());
  for (ClassId id = 0; id < list.size(); ++id) {
    for (u32 bit = 0; const u32 port : contacts.open_patterns())
      list[id].full_ports |= static_cast<u32>(bits[classes.contacts[id]].full >> bit++ & 1) << port;
    list[id].options.assign(classes.options[id].begin(), classes.options[id].end());
  }
  return list;
}

}  // namespace

GadgetRules gadget_rules(const Board& board, std::span<const VertexId> terminals) {
  if (terminals.size() > kMaxTerminals)
    throw LimitError(fmt::format("a gadget has at most {} terminals", kMaxTerminals));
  // A terminal with one edge is no leaf, as the rest of the board may give it more.
  Board open = board;
  for (const VertexId terminal : terminals) open.set_free(terminal);
  const CompiledRules compiled = compile_rules(Position(std::move(open)));
  if (compiled.edges() > kMaxGadgetEdges)
    throw LimitError(fmt::format("a gadget has at most {} markable edges", kMaxGadgetEdges));
  GadgetRules rules{static_cast<u32>(compiled.edges()), compiled.patterns, {}};
  for (const VertexId terminal : terminals) {
    const Vertex& vertex = board.vertices().at(terminal);
    const auto degree = std::ranges::count_if(
        board.edges(), [&](Edge edge) { return edge.u == terminal || edge.v == terminal; });
    if (std::ranges::count(terminals, terminal) > 1)
      throw InputError("the terminal " + printable(vertex.name) + " is named twice");
    std::vector<Dart> out;
    for (Dart dart = 0; dart < compiled.moves.size(); ++dart) {
      if (compiled.moves[dart].from == terminal) out.push_back(dart);
    }
    if (degree == 0 && !vertex.free)
      throw InputError("the terminal " + printable(vertex.name) + " has no edge");
    if (vertex.free || std::ssize(out) < degree) out.clear();
    rules.ports.push_back(out);
    for (Dart& dart : out) dart = reverse(dart);
    rules.ports.push_back(out);
  }
  return rules;
}

ClassList classes_of(const GadgetRules& rules, Context& context) {
  double unlimited = HUGE_VAL;
  return glue(rules, context.memory, &context, unlimited).value();
}

std::optional<ClassList> classes_within(const GadgetRules& rules, double& work_left) {
  MemoryBudget memory(~u64{0} / 2);  // The work bounds it.
  return glue(rules, memory, nullptr, work_left);
}

std::optional<unsigned> heap_of(const ClassList& classes) {
  std::vector<unsigned> nimbers;
  for (const auto& [full_ports, options] : classes) {
    if (full_ports != 0) return std::nullopt;
    std::vector<unsigned> after;
    for (const u32 option : options) after.push_back(nimbers[option]);
    nimbers.push_back(mex_of(std::move(after)));
  }
  return nimbers.back();
}

unsigned mex_of(std::vector<unsigned> values) {
  std::ranges::sort(values);
  unsigned mex = 0;
  for (const unsigned value : values) mex += value == mex ? 1 : 0;
  return mex;
}

}  // namespace cycles::detail
