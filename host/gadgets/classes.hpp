// The class of a gadget: a piece of a board that the rest touches only at a few terminals. It is
// what the blocks method finds for a half, and gadgets of one class play alike in every board.
// All of it is under no-death rules.
#pragma once

#include "board/patterns.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

inline constexpr std::size_t kMaxGadgetEdges = 128;
inline constexpr std::size_t kMaxTerminals = 8;

struct GadgetRules {
  u32 edges = 0;
  std::vector<Pattern> patterns;  ///< Those that lie wholly in the gadget.
  /// The gadget's share of each pattern at a terminal. An empty one can never fill.
  std::vector<std::vector<Dart>> ports;
  friend auto operator<=>(const GadgetRules&, const GadgetRules&) = default;
};

/// Terminal i has port 2i for all edges out, and port 2i + 1 for all in. Throws InputError for a
/// terminal that is repeated or has no edge, and LimitError.
GadgetRules gadget_rules(const Board& board, std::span<const VertexId> terminals);

struct GadgetClass {
  u32 full_ports = 0;        ///< A bit for each port whose darts are all marked.
  std::vector<u32> options;  ///< The earlier classes that a move leads to, in rising order.
  friend auto operator<=>(const GadgetClass&, const GadgetClass&) = default;
};

/// The classes that play can reach. The last is that of the unmarked gadget.
using ClassList = std::vector<GadgetClass>;

/// Heeds the context's memory and its stop.
ClassList classes_of(const GadgetRules& rules, Context& context);
/// Gives up if that takes more work than is left. A unit of work is about 0.1 microseconds.
std::optional<ClassList> classes_within(const GadgetRules& rules, double& work_left);

/// The size of the Nim heap that the gadget is, if no class fills a port.
std::optional<unsigned> heap_of(const ClassList& classes);

/// The least number that is not among these.
unsigned mex_of(std::vector<unsigned> values);

}  // namespace cycles::detail
