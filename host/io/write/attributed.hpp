// A position as a graph with attributes, for DOT and GraphML.
#pragma once

#include "io/read/attributes.hpp"

namespace cycles::detail {

/// No id or value holds a backslash or a control character.
AttributedGraph attributed(const Position& position);

}  // namespace cycles::detail
