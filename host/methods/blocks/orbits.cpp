// The pieces on the way to a half are not symmetric, so symmetry comes in only after the last edge.
// The classes of a half do not depend on the order of gluing. So the image of a class is a class
// again, and its signature, the image of the contact and the images of the options, finds it.
#include "methods/blocks/orbits.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "base/hash_index.hpp"

namespace cycles::detail {
namespace {

constexpr u64 kClassesPerTask = 512;

/// Calls `visit(first, end)` on ranges of one level's classes, on all threads.
template <class Visit>
void for_each_range(const Outline& outline, unsigned level, Visit visit) {
  const ClassId start = outline.level_starts[level];
  parallel_ranges(
      outline.level_starts[level + 1] - start, kClassesPerTask, [&](u64 first, u64 count) {
        visit(static_cast<ClassId>(start + first), static_cast<ClassId>(start + first + count));
      });
}

/// For each class, the longest play that leads to it.
HostArray<u8> depths_of(const Classes& classes, MemoryBudget& memory) {
  HostArray<u8> depths(memory, classes.outline.size());
  std::ranges::fill(depths, 0);
  for (unsigned level = classes.outline.levels(); level-- > 0;) {
    for_each_range(classes.outline, level, [&](ClassId first, ClassId end) {
      for (ClassId c = first; c < end; ++c) {
        const auto below = static_cast<u8>(depths[c] + 1);
        for (const ClassId option : classes.options[c]) {
          const std::atomic_ref<u8> depth(depths[option]);
          for (u8 seen = depth; seen < below && !depth.compare_exchange_weak(seen, below);) {
          }
        }
      }
    });
  }
  return depths;
}

/// kIllegal where the image is no contact, as can be for one that no class has.
std::vector<ContactId> contact_images(const GluedHalf& half, const CompiledRules& rules,
                                      const Permutation& symmetry) {
  std::vector<unsigned> bit_images;
  for (const u32 shared : half.shared) {
    Pattern image = rules.patterns[shared];
    for (Dart& dart : image.darts) dart = symmetry[dart];
    std::ranges::sort(image.darts);
    const auto found =
        std::ranges::find_if(half.shared, [&](u32 p) { return rules.patterns[p] == image; });
    bit_images.push_back(static_cast<unsigned>(found - half.shared.begin()));
  }
  const auto moved = [&](u64 bits) {
    u64 image = 0;
    for (; bits != 0; bits = without_lowest(bits))
      image |= u64{1} << bit_images[lowest_index(bits)];
    return image;
  };
  std::map<std::tuple<u64, u64, bool>, ContactId> numbers;
  for (const Contact& contact : half.contacts) {
    numbers.emplace(std::tuple(contact.full, contact.one_left, contact.threat), numbers.size());
  }
  std::vector<ContactId> images;
  for (const Contact& contact : half.contacts) {
    const auto found = numbers.find({moved(contact.full), moved(contact.one_left), contact.threat});
    images.push_back(found == numbers.end() ? kIllegal : found->second);
  }
  return images;
}

/// The image of every class under every element of a group. Only those under a few generators are
/// looked up and stored.
class ClassImages {
 public:
  ClassImages(const GluedHalf& half, const CompiledRules& rules, const Group& group,
              MemoryBudget& memory)
      : classes_(half.classes), options_(classes_.options.view(OnHost{})), memory_(memory) {
    if (group.size() == 1) return;
    const HashIndex index = index_classes();
    const std::vector<u8> products = products_of(group);
    std::vector<u32> generators;
    std::vector<u32> known{0};
    const auto is_known = [&](u32 element) { return std::ranges::count(known, element) > 0; };
    for (u32 candidate = 1; candidate < group.size(); ++candidate) {
      if (is_known(candidate)) continue;
      generators.push_back(candidate);
      under_generator_.push_back(look_up(contact_images(half, rules, group[candidate]), index));
      for (std::size_t from = 0; from < known.size(); ++from) {
        for (u32 generator = 0; generator < generators.size(); ++generator) {
          const u32 element = products[generators[generator] * group.size() + known[from]];
          if (is_known(element)) continue;
          known.push_back(element);
          steps_.push_back({element, generator, known[from]});
        }
      }
    }
  }

  /// Writes one image for each element of the group.
  void of(ClassId known, ClassId* images) const {
    images[0] = known;
    for (const auto& [element, generator, from] : steps_) {
      images[element] = under_generator_[generator][images[from]];
    }
  }

 private:
  /// `element` is `from`, then a generator.
  struct Step {
    u32 element;
    u32 generator;
    u32 from;
  };

  [[nodiscard]] HashIndex index_classes() const {
    HashIndex index(memory_, classes_.outline.size());
    parallel_ranges(classes_.outline.size(), kClassesPerTask, [&](u64 first, u64 count) {
      Array<u32, kClassesPerTask> hashes;
      for (u64 i = 0; i < count; ++i) {
        hashes[i] = hash_signature(classes_.contacts[first + i], options_[first + i]);
        index.prefetch(hashes[i]);
      }
      for (u64 i = 0; i < count; ++i) {
        index.insert(hashes[i], static_cast<ClassId>(first + i), [](ClassId) { return false; });
      }
    });
    return index;
  }

  [[nodiscard]] HostArray<ClassId> look_up(const std::vector<ContactId>& contacts,
                                           const HashIndex& index) const {
    HostArray<ClassId> images(memory_, classes_.outline.size());
    const auto look_up_range = [&](ClassId first, ClassId end) {
      std::vector<ClassId> moved(options_.starts[end] - options_.starts[first]);
      const auto moved_options = [&](ClassId c) {
        return Span<const ClassId>{moved.data() + (options_.starts[c] - options_.starts[first]),
                                   options_[c].size};
      };
      for (u64 i = 0; i < moved.size(); ++i) {
        moved[i] = images[options_.items[options_.starts[first] + i]];
      }
      Array<u32, kClassesPerTask> hashes;
      for (ClassId c = first; c < end; ++c) {
        hashes[c - first] = hash_signature(contacts[classes_.contacts[c]], moved_options(c));
        index.prefetch(hashes[c - first]);
      }
      for (ClassId c = first; c < end; ++c) {
        const std::optional<ClassId> image = index.find(hashes[c - first], [&](ClassId other) {
          return classes_.contacts[other] == contacts[classes_.contacts[c]] &&
                 same_set(moved_options(c), options_[other]);
        });
        if (!image) throw std::logic_error("the image of a class is missing from its half");
        images[c] = *image;
      }
    };
    for (unsigned level = 0; level < classes_.outline.levels(); ++level) {
      for_each_range(classes_.outline, level, look_up_range);
    }
    return images;
  }

  /// Neither list has a repeat. On lists this short, it is quicker than sorting one.
  static bool same_set(Span<const ClassId> a, Span<const ClassId> b) {
    bool same = a.size == b.size;
    for (u64 i = 0; i < a.size; ++i) same &= holds(b, a[i]);
    return same;
  }

  const Classes& classes_;
  ListsView options_;
  MemoryBudget& memory_;
  std::vector<HostArray<ClassId>> under_generator_;
  std::vector<Step> steps_;
};

}  // namespace

Orbits find_orbits(const GluedHalf& half, const CompiledRules& rules, const Group& group,
                   MemoryBudget& memory) {
  const Classes& classes = half.classes;
  const ClassImages images(half, rules, group, memory);
  const auto order = static_cast<u32>(group.size());

  HostArray<bool> leads(memory, classes.outline.size());
  parallel_ranges(leads.size(), 8 * kClassesPerTask, [&](u64 first, u64 count) {
    std::vector<ClassId> orbit(order);
    for (u64 c = first; c < first + count; ++c) {
      images.of(static_cast<ClassId>(c), orbit.data());
      leads[c] = std::ranges::min(orbit) == c;
    }
  });

  // A counting sort by level. Within a level, neighbours stay together, and share many options.
  const HostArray<u8> depths = depths_of(classes, memory);
  const unsigned deepest = std::ranges::max(depths);
  const auto level_of = [&](ClassId c) { return deepest - depths[c]; };
  std::vector<u32> starts(deepest + 2);
  for (ClassId c = 0; c < leads.size(); ++c) starts[level_of(c) + 1] += leads[c] ? 1 : 0;
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  Orbits orbits{order, {memory, u64{starts.back()} * order}, {memory, leads.size()}, starts};
  for (ClassId c = 0; c < leads.size(); ++c) {
    if (leads[c]) orbits.class_at[u64{starts[level_of(c)]++} * order] = c;
  }
  parallel_ranges(orbits.size(), 8 * kClassesPerTask, [&](u64 first, u64 count) {
    for (u64 place = first * order; place < (first + count) * order; place += order) {
      images.of(orbits.class_at[place], &orbits.class_at[place]);
      for (u32 g = order; g-- > 0;) {
        orbits.place_of[orbits.class_at[place + g]] = static_cast<u32>(place + g);
      }
    }
  });
  return orbits;
}

}  // namespace cycles::detail
