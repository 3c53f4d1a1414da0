#include "methods/skeleton/skeleton.hpp"

#include <algorithm>

namespace cycles::detail::skeleton {
namespace {

/// Fewer like legs are left apart, so that their boards have the form of those with unlike legs.
constexpr std::size_t kLeastCopies = 4;

using Path = std::vector<Dart>;

/// Follows the threads of a board without its rogue edges.
class Tracer {
 public:
  explicit Tracer(const Board& board)
      : board_(board), vertices_(board.vertices().size()), taken_(board.edges().size()) {
    for (Dart dart = 0; dart < 2 * taken_.size(); ++dart) {
      Place& place = vertices_[tail(dart)];
      place.leaving.at(place.degree++ % 2) = dart;
    }
    for (VertexId vertex = 0; vertex < vertices_.size(); ++vertex) {
      Place& place = vertices_[vertex];
      if (board.vertices()[vertex].free) {
        place.free = true;
      } else if (place.degree == 1) {
        taken_[edge_of(place.leaving[0])] = true;
        vertices_[tail(reverse(place.leaving[0]))].free = true;
      }
    }
  }

  /// Lists the threads. A thread that has just one joint starts at that joint.
  std::vector<Path> trace() {
    std::vector<Path> paths;
    for (EdgeId edge = 0; edge < taken_.size(); ++edge) {
      if (taken_[edge]) continue;
      Path path = follow(reverse(follow(reverse(2 * edge)).back()));
      if (vertices_[tail(path[0])].free) path = follow(reverse(path.back()));
      for (const Dart dart : path) taken_[edge_of(dart)] = true;
      paths.push_back(std::move(path));
    }
    return paths;
  }

  /// Joints are numbered as they are asked for.
  std::array<u32, 2> ends_of(const Path& path) {
    return {joint_at(tail(path[0])), joint_at(tail(reverse(path.back())))};
  }
  [[nodiscard]] u32 joints() const { return joints_; }

 private:
  struct Place {
    u32 degree = 0;
    std::array<Dart, 2> leaving{};
    bool free = false;
    bool closes_ring = false;  ///< A bare cycle has no joint, so one of its vertices is made one.
    std::optional<u32> joint;
  };

  [[nodiscard]] VertexId tail(Dart dart) const { return move_of(board_, dart).from; }

  Path follow(Dart first) {
    for (Path path{first};;) {
      const Dart back = reverse(path.back());
      Place& place = vertices_[tail(back)];
      if (place.free || place.degree != 2 || place.closes_ring) return path;
      if (tail(back) == tail(first)) {
        place.closes_ring = true;
        return path;
      }
      path.push_back(place.leaving[place.leaving[0] == back ? 1 : 0]);
    }
  }

  u32 joint_at(VertexId vertex) {
    Place& place = vertices_[vertex];
    if (place.free) return kFreeEnd;
    if (!place.joint) place.joint = joints_++;
    return *place.joint;
  }

  const Board& board_;
  std::vector<Place> vertices_;
  std::vector<bool> taken_;
  u32 joints_ = 0;
};

bool has(const Path& path, Dart dart) { return std::ranges::find(path, dart) != path.end(); }

/// Sets the threads and their darts, with like legs as copies of one.
void add_threads(Skeleton& skeleton, Tracer& tracer, const std::vector<Path>& cells) {
  using Kind = std::pair<u32, std::size_t>;  // A leg's joint and length.
  std::vector<Path> paths = tracer.trace();
  const auto kind_of = [&](const Path& path) -> std::optional<Kind> {
    const Thread thread{tracer.ends_of(path)};
    const auto holds = [&](const Path& cell) {
      return has(cell, path[0]) || has(cell, reverse(path[0]));
    };
    if (thread.links_joints() || std::ranges::any_of(cells, holds)) return std::nullopt;
    return Kind{thread.ends[0], path.size()};
  };
  std::map<Kind, std::size_t> counts;
  for (const Path& path : paths) {
    if (const auto kind = kind_of(path)) ++counts[*kind];
  }
  std::map<Kind, std::size_t> threads;
  for (Path& path : paths) {
    if (const auto kind = kind_of(path); kind && counts[*kind] >= kLeastCopies) {
      if (const auto [first, is_new] = threads.emplace(*kind, skeleton.darts.size()); !is_new) {
        ++skeleton.form.threads[first->second].copies;
        Path& darts = skeleton.darts[first->second];
        darts.insert(darts.end(), path.begin(), path.end());
        continue;
      }
    }
    skeleton.form.threads.push_back({tracer.ends_of(path)});
    skeleton.darts.push_back(std::move(path));
  }
}

void add_rounds(Skeleton& skeleton, const Path& cell) {
  Round round;
  for (u32 thread = 0; thread < skeleton.darts.size(); ++thread) {
    const Dart first = skeleton.darts[thread][0];
    if (has(cell, first)) round.forward |= u64{1} << thread;
    if (has(cell, reverse(first))) round.backward |= u64{1} << thread;
  }
  skeleton.form.rounds.push_back(round);
  skeleton.form.rounds.push_back({round.backward, round.forward});
}

Marks marks_on(const Path& darts, std::span<const Arrow> arrows) {
  Marks marks(darts.size(), Arrow::none);
  for (std::size_t i = 0; i < darts.size() && !arrows.empty(); ++i) {
    if (const Arrow arrow = arrows[edge_of(darts[i])]; arrow != Arrow::none)
      marks[i] = arrow == arrow_of(darts[i]) ? Arrow::forward : Arrow::backward;
  }
  return marks;
}

}  // namespace

Mode Shape::mode(u32 thread) const {
  const auto in = [&](u64 set) { return (set >> thread) % 2 == 1; };
  if (in(whole)) return Mode::whole;
  return in(forward) ? Mode::forward : in(backward) ? Mode::backward : Mode::cut;
}

Shape Shape::with(u32 thread, Mode mode) const {
  const u64 bit = u64{1} << thread;
  const auto set = [&](u64 threads, Mode own) {
    return own == mode ? threads | bit : threads & ~bit;
  };
  return {set(whole, Mode::whole), set(forward, Mode::forward), set(backward, Mode::backward),
          joints};
}

u64 Form::in_cells(const Shape& shape) const {
  u64 held = 0;
  for (const Round& round : rounds) held |= shape.allows(round) ? round.threads() : 0;
  return held;
}

Shape Form::settled(Shape shape) const {
  const u64 held = in_cells(shape);
  u64 links = 0;
  for (u32 i = 0; i < threads.size(); ++i) links |= threads[i].links_joints() ? u64{1} << i : 0;
  return {shape.whole & (held | links), shape.forward & held, shape.backward & held, shape.joints};
}

Mode mode_of(const Marks& marks) {
  const bool forward = std::ranges::count(marks, Arrow::forward) > 0;
  const bool backward = std::ranges::count(marks, Arrow::backward) > 0;
  if (forward) return backward ? Mode::cut : Mode::forward;
  return backward ? Mode::backward : Mode::whole;
}

std::size_t Skeleton::edges() const {
  std::size_t count = 0;
  for (const Marks& thread : marks) count += thread.size();
  return count;
}

std::optional<Skeleton> skeleton_of(const Board& board, std::span<const Arrow> arrows) {
  if (board.edges().size() > kMaxEdges || board.cells().size() > kMaxCells) return std::nullopt;
  Tracer tracer(board);
  std::vector<Path> cells;
  for (const Cell& cell : board.cells()) cells.push_back(darts_round(board, cell));
  Skeleton skeleton;
  add_threads(skeleton, tracer, cells);
  Form& form = skeleton.form;
  if (tracer.joints() > kMaxJoints || form.threads.size() > kMaxThreads) return std::nullopt;
  for (const Path& cell : cells) add_rounds(skeleton, cell);
  form.start.joints = (u32{1} << tracer.joints()) - 1;
  for (u32 thread = 0; thread < form.threads.size(); ++thread) {
    skeleton.marks.push_back(marks_on(skeleton.darts[thread], arrows));
    form.start = form.start.with(thread, mode_of(skeleton.marks.back()));
  }
  form.start = form.settled(form.start);
  return skeleton;
}

}  // namespace cycles::detail::skeleton
