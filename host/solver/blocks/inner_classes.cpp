#include "solver/blocks/inner_classes.hpp"

#include <algorithm>
#include <limits>

#include "base/parallel.hpp"
#include "solver/cpu/backend.hpp"
#include "solver/cpu/links.hpp"

namespace cycles::detail {
namespace {

constexpr ClassId kUnknown = std::numeric_limits<ClassId>::max();

bool look_alike(const Contact& a, const Contact& b) {
  return a.full == b.full && a.one_left == b.one_left && a.threat == b.threat;
}

/// An entry of the open-addressed table of classes.
struct Slot {
  ClassId id = kUnknown;
  u32 check = 0;
};

class ClassFinder {
 public:
  ClassFinder(const Half<u64>& half, std::span<const u8> products, bool misere, Context& context)
      : half_(half),
        view_(half.view(OnHost{})),
        misere_(misere),
        merge_(half.rules().merge),
        context_(context),
        reserved_(context.memory) {
    found_.order = view_.group.order();
    products_ = products;
    for (u32 g = 0; g < found_.order; ++g) {
      const std::span<const u8> row = products.subspan(u64{g} * found_.order, found_.order);
      inverses_.push_back(static_cast<u32>(std::ranges::find(row, 0) - row.begin()));
    }
  }

  std::optional<InnerClasses> run(u64 max_classes, bool indexed) {
    const Levels<u64> levels = find_levels(half_, *cpu::make_forward(half_, context_), context_);
    for (auto level = static_cast<unsigned>(levels.size()); level-- > 0;) {
      const std::span<const u64> below =
          level + 1 < levels.size() ? levels[level + 1] : std::span<const u64>();
      if (level == 0) link_root(below);
      if (!classify(level, levels[level], below, max_classes)) return std::nullopt;
      found_.states += levels[level].size();
      for (u64 i = 0; indexed && i < below_.size(); ++i)
        found_.members.emplace_back(levels[level][i], below_[i]);
    }
    std::ranges::sort(found_.members);
    found_.root = below_[0];
    return std::move(found_);
  }

 private:
  /// One thread's share of a level: the states that fit no class of the levels below.
  using Strangers = std::vector<std::pair<u64, InnerClass>>;

  [[nodiscard]] ClassId class_of(Link link) const {
    return found_.image(below_[link.index()], inverses_[link.element()]);
  }

  void link_root(std::span<const u64> below) {
    const u64 root = half_.root();
    cpu::Links<u64> links(context_.memory);
    links.find(view_, std::span(&root, 1), half_.max_children(0), below);
    found_.after_dart.resize(u64{2} * half_.edges());
    u64 darts = legal_darts(view_, Array<u64, 1>{{root}})[0];
    for (const Link link : links.of(0)) {
      found_.after_dart[lowest_index(darts)] = class_of(link);
      darts = without_lowest(darts);
    }
  }

  bool classify(unsigned level, std::span<const u64> states, std::span<const u64> below,
                u64 max_classes) {
    constexpr u64 kTask = 256;
    // New classes are added between rounds, so that later states of the level find them at once.
    const u64 round = std::max<u64>(4 * kTask * thread_count(), states.size() / 16);
    HostArray<ClassId> here(context_.memory, states.size());
    std::vector<cpu::Links<u64>> scratch;
    while (scratch.size() < thread_count()) scratch.emplace_back(context_.memory);
    for (u64 start = 0; start < states.size(); start += round) {
      const u64 size = std::min(round, states.size() - start);
      std::vector<Strangers> strangers(divide_up(size, kTask));
      parallel_ranges(size, kTask, [&](u64 first, u64 count) {
        cpu::Links<u64>& links = scratch[thread_index()];
        links.find(view_, states.subspan(start + first, count), half_.max_children(level), below);
        InnerClass probe{};
        for (u64 i = 0; i < count; ++i) {
          const u64 index = start + first + i;
          describe(states[index], links.of(i), probe);
          here[index] = find(probe);
          if (here[index] == kUnknown) strangers[first / kTask].emplace_back(index, probe);
        }
      });
      for (const Strangers& share : strangers) {
        for (const auto& [index, stranger] : share) here[index] = add_orbit(stranger);
        if (found_.classes.size() > max_classes) return false;
      }
      reserved_.grow_to(found_.classes.size() * (2 * sizeof(InnerClass) +
                                                 sizeof(ClassId) * (found_.order + half_.edges())));
    }
    below_ = std::move(here);
    return true;
  }

  void describe(u64 state, std::span<const Link> links, InnerClass& probe) const {
    probe.state = state;
    probe.contact = contact_of(view_, state, misere_);
    probe.options.clear();
    for (const Link link : links) probe.options.push_back(class_of(link));
    std::ranges::sort(probe.options);
    probe.options.erase(std::ranges::unique(probe.options).begin(), probe.options.end());
  }

  [[nodiscard]] u64 hash(const InnerClass& probe) const {
    constexpr u64 kOdd = 0x9e3779b97f4a7c15;
    u64 sum = (merge_ ? probe.contact.full * kOdd + probe.contact.one_left : probe.state) * kOdd;
    for (const ClassId option : probe.options) sum = (rotate_left(sum, 23) ^ option) * kOdd;
    return sum ^ (sum >> 29);
  }

  [[nodiscard]] const Slot& slot(u64 at) const { return slots_[at & (slots_.size() - 1)]; }

  void index_last_class() {
    const auto count = static_cast<ClassId>(found_.classes.size());
    const bool full = u64{2} * count > slots_.size();
    if (full) slots_.assign(8 * slots_.size(), {});
    for (ClassId id = full ? 0 : count - 1; id < count; ++id) {
      const u64 sum = hash(found_.classes[id]);
      u64 at = sum >> 32;
      while (slot(at).id != kUnknown) ++at;
      slots_[at & (slots_.size() - 1)] = {id, static_cast<u32>(sum)};
    }
  }

  [[nodiscard]] ClassId find_equal(const InnerClass& probe) const {
    const u64 wanted = hash(probe);
    for (u64 at = wanted >> 32; slot(at).id != kUnknown; ++at) {
      if (slot(at).check != static_cast<u32>(wanted)) continue;
      const InnerClass& known = found_.classes[slot(at).id];
      if (merge_ ? look_alike(known.contact, probe.contact) && known.options == probe.options
                 : known.state == probe.state) {
        return slot(at).id;
      }
    }
    return kUnknown;
  }

  /// A class that the probe equals once the moves that can be answered are taken away.
  [[nodiscard]] ClassId find_simpler(const InnerClass& probe) const {
    if (!merge_ || misere_ || probe.options.empty()) return kUnknown;
    const auto has = [&](ClassId from, ClassId option) {
      return std::ranges::binary_search(found_.classes[from].options, option);
    };
    // The simpler class's own options are numbered below it, so the last option is an extra one.
    for (const ClassId simpler : found_.classes[probe.options.back()].options) {
      const InnerClass& known = found_.classes[simpler];
      if (look_alike(known.contact, probe.contact) &&
          std::ranges::includes(probe.options, known.options) &&
          std::ranges::all_of(probe.options,
                              [&](ClassId c) { return has(simpler, c) || has(c, simpler); })) {
        return simpler;
      }
    }
    return kUnknown;
  }

  [[nodiscard]] ClassId find(const InnerClass& probe) const {
    const ClassId equal = find_equal(probe);
    return equal != kUnknown ? equal : find_simpler(probe);
  }

  /// Adds a class together with its images, unless a state of the same round already did.
  ClassId add_orbit(const InnerClass& stranger) {
    if (const ClassId known = find_equal(stranger); known != kUnknown) return known;
    u32 height = 0;
    for (const ClassId c : stranger.options)
      height = std::max(height, found_.classes[c].height + 1);
    std::vector<ClassId> orbit;
    std::vector<u32> makers;
    for (u32 g = 0; g < found_.order; ++g) {
      const u64 state = image_of(view_.group, g, stranger.state);
      InnerClass image{state, contact_of(view_, state, misere_), height, stranger.options};
      for (ClassId& option : image.options) option = found_.image(option, g);
      std::ranges::sort(image.options);
      orbit.push_back(find_equal(image));
      if (orbit.back() != kUnknown) continue;
      orbit.back() = static_cast<ClassId>(found_.classes.size());
      found_.classes.push_back(std::move(image));
      index_last_class();
      makers.push_back(g);
    }
    for (const u32 h : makers) {
      for (u32 g = 0; g < found_.order; ++g) {
        found_.images.push_back(orbit[products_[g * found_.order + h]]);
      }
    }
    return orbit[0];
  }

  const Half<u64>& half_;
  HalfView<u64> view_;
  bool misere_;
  bool merge_;
  Context& context_;
  Reservation reserved_;
  std::span<const u8> products_;
  std::vector<u32> inverses_;
  InnerClasses found_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  HostArray<ClassId> below_;  ///< The class of each state of the last level classified.
};

}  // namespace

std::optional<InnerClasses> find_inner_classes(const Half<u64>& half, std::span<const u8> products,
                                               bool misere, u64 max_classes, bool indexed,
                                               Context& context) {
  return ClassFinder(half, products, misere, context).run(max_classes, indexed);
}

}  // namespace cycles::detail
