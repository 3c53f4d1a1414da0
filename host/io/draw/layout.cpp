// Tutte's method gives a plane drawing, with a ring of helper vertices in each face so that any
// graph will do. Springs then even it out, in steps too small for a vertex to pass through an edge.
#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "board/plane/drawing.hpp"
#include "board/plane/planarity.hpp"
#include "cycles/draw.hpp"
#include "cycles/errors.hpp"
#include "io/draw/embedding.hpp"

namespace cycles {
namespace {

using namespace detail;
using Spot = std::complex<double>;
using Spots = std::vector<Spot>;

constexpr std::size_t kMaxDrawnEdges = 1000;

Spot on_circle(std::size_t index, std::size_t count) {
  return std::polar(static_cast<double>(count) / 4,
                    2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count));
}

bool has_dart(const Walk& face, Move dart) {
  for (std::size_t i = 0; i < face.size(); ++i) {
    if (face[i] == dart.from && face[(i + 1) % face.size()] == dart.to) return true;
  }
  return false;
}

/// For one component.
Spots tutte(const RotationSystem& rotation, const std::vector<Move>& outer_darts) {
  Graph graph = rotation;
  Spots spots(graph.size());
  std::vector<bool> pinned(graph.size());
  const auto join = [&](std::size_t u, std::size_t v) {
    graph[u].push_back(static_cast<VertexId>(v));
    graph[v].push_back(static_cast<VertexId>(u));
  };
  const std::vector<Walk> faces = faces_of(rotation);
  for (const Walk& face : faces) {
    const bool outer = faces.size() == 1 || std::ranges::any_of(outer_darts, [&](Move dart) {
                         return has_dart(face, dart);
                       });
    const std::size_t ring = graph.size();
    const std::size_t size = 2 * face.size();
    graph.resize(ring + size + 1);
    pinned.resize(graph.size(), outer);
    for (std::size_t i = 0; i <= size; ++i) spots.push_back(outer ? on_circle(i, size) : 0);
    for (std::size_t i = 0; i < size; ++i) {
      join(ring + i, ring + (i + 1) % size);
      join(ring + i, ring + size);
      join(ring + i, face[i / 2]);
      if (i % 2 == 1) join(ring + i, face[(i / 2 + 1) % face.size()]);
    }
  }
  std::vector<std::size_t> loose;
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
    if (!pinned[vertex] && !graph[vertex].empty()) loose.push_back(vertex);
  }
  for (int sweep = 0; sweep < 3000; ++sweep) {
    for (const std::size_t vertex : loose) {
      Spot sum = 0;
      for (const VertexId next : graph[vertex]) sum += spots[next];
      spots[vertex] += 1.7 * (sum / static_cast<double>(graph[vertex].size()) - spots[vertex]);
    }
  }
  spots.resize(rotation.size());
  return spots;
}

class Springs {
 public:
  Springs(const Graph& graph, const std::vector<VertexId>& vertices, Spots& spots)
      : graph_(graph),
        vertices_(vertices),
        spots_(spots),
        forces_(spots.size()),
        room_(spots.size()) {}

  void relax() {
    const std::size_t rounds =
        std::clamp<std::size_t>(20'000'000 / (vertices_.size() * vertices_.size()), 30, 1500);
    for (std::size_t round = 0; round < rounds; ++round) {
      for (const VertexId vertex : vertices_) {
        forces_[vertex] = 0;
        room_[vertex] = 0.15 * (1.02 - static_cast<double>(round) / static_cast<double>(rounds));
      }
      for (const VertexId vertex : vertices_) push(vertex);
      for (const VertexId vertex : vertices_) {
        const double size = std::sqrt(std::norm(forces_[vertex]));
        if (size > 0) spots_[vertex] += forces_[vertex] * std::min(0.1, room_[vertex] / size);
      }
    }
  }

 private:
  void push(VertexId vertex) {
    const Spot at = spots_[vertex];
    for (const VertexId next : graph_[vertex])
      forces_[vertex] += (spots_[next] - at) * std::sqrt(std::norm(spots_[next] - at));
    for (const VertexId u : vertices_) {
      if (u == vertex) continue;
      const double apart = std::max(1e-18, std::norm(at - spots_[u]));
      forces_[vertex] += (at - spots_[u]) / (apart * (1 + std::sqrt(apart)));
      for (const VertexId v : graph_[u]) {
        if (v < u || v == vertex) continue;
        const Spot edge = spots_[v] - spots_[u];
        const double along = std::clamp(
            std::real((at - spots_[u]) * std::conj(edge)) / std::max(1e-18, std::norm(edge)), 0.0,
            1.0);
        const Spot away = at - spots_[u] - along * edge;
        const double distance = std::max(1e-9, std::sqrt(std::norm(away)));
        for (const VertexId moved : {vertex, u, v})
          room_[moved] = std::min(room_[moved], distance / 3);
        if (distance > 0.8) continue;
        const Spot force = 4 * (0.8 - distance) * (0.8 - distance) * away / (distance * distance);
        forces_[vertex] += force;
        forces_[u] -= (1 - along) * force;
        forces_[v] -= along * force;
      }
    }
  }

  const Graph& graph_;
  const std::vector<VertexId>& vertices_;
  Spots& spots_;
  Spots forces_;
  std::vector<double> room_;
};

/// Lays the component down along its long axis, from `left` on. Returns where it ends.
double place(const std::vector<VertexId>& vertices, const Spots& spots, double left,
             std::vector<Point>& points) {
  Spot middle = 0;
  for (const VertexId vertex : vertices)
    middle += spots[vertex] / static_cast<double>(vertices.size());
  Spot spread = 0;
  for (const VertexId vertex : vertices)
    spread += (spots[vertex] - middle) * (spots[vertex] - middle);
  const auto turned = [&, turn = std::polar(1.0, -std::arg(spread) / 2)](VertexId vertex) {
    return (spots[vertex] - middle) * turn;
  };
  const auto [first, last] =
      std::ranges::minmax(vertices, {}, [&](VertexId vertex) { return turned(vertex).real(); });
  for (const VertexId vertex : vertices)
    points[vertex] = {left + turned(vertex).real() - turned(first).real(), turned(vertex).imag()};
  return points[last].x;
}

/// The median edge gets length 1, or more if the shortest would be cramped.
void rescale(const Board& board, std::vector<Point>& points) {
  std::vector<double> lengths;
  for (const auto [u, v] : board.edges())
    lengths.push_back(std::hypot(points[u].x - points[v].x, points[u].y - points[v].y));
  if (lengths.empty()) return;
  std::ranges::sort(lengths);
  const double median = lengths[lengths.size() / 2];
  const double unit = std::clamp(lengths[0] / 0.8, median / 6, median);
  const Point origin = points[board.edges()[0].u];
  for (Point& point : points) point = {(point.x - origin.x) / unit, (point.y - origin.y) / unit};
}

}  // namespace

Layout lay_out(const Board& board) {
  if (board.edges().size() > kMaxDrawnEdges)
    throw LimitError("a picture holds at most " + std::to_string(kMaxDrawnEdges) + " edges");
  Layout layout{std::vector<Point>(board.vertices().size()), {}};
  if (has_drawing(board) && !find_crossing(board)) {
    for (VertexId vertex = 0; vertex < layout.points.size(); ++vertex)
      layout.points[vertex] = board.vertices()[vertex].point.value_or(Point{});
    rescale(board, layout.points);
    return layout;
  }
  if (has_drawing(board))
    layout.notes.emplace_back("the board's own drawing has a crossing, so it is drawn afresh");
  const std::optional<PlaneBoard> plane = embedding_to_draw(board);
  if (!plane || !plane->keeps_cells)
    layout.notes.emplace_back(plane ? "no drawing was found in which every cell is a face"
                                    : "the graph is not planar, so edges cross");
  const Graph graph = plane ? plane->rotation : graph_of(board);
  double left = 0;
  for (const std::vector<VertexId>& component : components_of(graph)) {
    Graph part(graph.size());
    for (const VertexId vertex : component) part[vertex] = graph[vertex];
    Spots spots = plane ? tutte(part, plane->outer_darts) : Spots(graph.size());
    for (std::size_t i = 0; !plane && i < component.size(); ++i)
      spots[component[i]] = on_circle(i, component.size());
    if (plane) Springs(part, component, spots).relax();
    left = place(component, spots, left, layout.points) + 1;
  }
  rescale(board, layout.points);
  return layout;
}

}  // namespace cycles
