// Every way to draw a connected graph on the sphere.
#pragma once

#include <cstdint>
#include <functional>

#include "board/plane/faces.hpp"

namespace cycles::detail {

/// Calls `visit` with each planar rotation system of the one component that has edges. Mirror
/// images come apart. Returns false if it gave up after about `effort` steps.
bool for_each_embedding(const Graph& graph, std::uint64_t effort,
                        const std::function<void(const RotationSystem&)>& visit);

}  // namespace cycles::detail
