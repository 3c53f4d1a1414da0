// The pieces on the way to a half are not symmetric, so symmetry comes in only after the last edge.
// The classes of a half do not depend on the order of gluing. So the image of a class is a class
// again, and its signature, the image of the contact and the images of the options, finds it.
#include "methods/blocks/table.hpp"

#include <tuple>

#include "runtime/hash_index.hpp"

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

/// Maps each contact to its image. A contact that no class has may get kIllegal.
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
    HostArray<u64> room;
    const HashIndex index = index_classes(room);
    const std::vector<u8> products = products_of(group);
    std::vector<u32> generators;
    std::vector<u32> known{0};
    const auto is_known = [&](u32 element) { return std::ranges::count(known, element) > 0; };
    for (u32 candidate = 1; candidate < group.size(); ++candidate) {
      if (is_known(candidate)) continue;
      generators.push_back(candidate);
      under_generator_.push_back(look_up(contact_images(half, rules, group[candidate]), index,
                                         products[candidate * group.size() + candidate] == 0));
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

  [[nodiscard]] HashIndex index_classes(HostArray<u64>& room) const {
    HashIndex index(room, memory_, classes_.outline.size());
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

  /// If the symmetry is its own inverse, each class that is looked up gives its image's image too.
  [[nodiscard]] HostArray<ClassId> look_up(const std::vector<ContactId>& contacts,
                                           const HashIndex& index, bool is_involution) const {
    HostArray<ClassId> images(memory_, classes_.outline.size());
    fill_in_parallel(std::span(images), kIllegal);
    // Two threads may write the same image at once.
    const auto image_of = [&](ClassId c) {
      return std::atomic_ref(images[c]).load(std::memory_order_relaxed);
    };
    const auto set_image = [&](ClassId c, ClassId image) {
      std::atomic_ref(images[c]).store(image, std::memory_order_relaxed);
    };
    const auto look_up_range = [&](ClassId first, ClassId end) {
      Array<std::pair<ClassId, u32>, kClassesPerTask> wanted;
      u64 count = 0;
      for (ClassId c = first; c < end; ++c) {
        if (image_of(c) != kIllegal) continue;
        u64 sum = contact_term(contacts[classes_.contacts[c]]);
        for (const ClassId option : classes_.options[c]) sum += option_term(image_of(option));
        wanted[count++] = {c, hash_from(sum)};
        index.prefetch(hash_from(sum));
      }
      for (u64 i = 0; i < count; ++i) {
        const ClassId c = wanted[i].first;
        const std::optional<ClassId> image = index.find(wanted[i].second, [&](ClassId other) {
          return classes_.contacts[other] == contacts[classes_.contacts[c]] &&
                 options_[other].size == options_[c].size &&
                 std::ranges::all_of(classes_.options[c], [&](ClassId option) {
                   return holds(options_[other], image_of(option));
                 });
        });
        if (!image) throw std::logic_error("the image of a class is missing from its half");
        set_image(c, *image);
        if (is_involution) set_image(*image, c);
      }
    };
    for (unsigned level = 0; level < classes_.outline.levels(); ++level) {
      for_each_range(classes_.outline, level, look_up_range);
    }
    return images;
  }

  const Classes& classes_;
  ListsView options_;
  MemoryBudget& memory_;
  std::vector<HostArray<ClassId>> under_generator_;
  std::vector<Step> steps_;
};

constexpr u8 kNoHeight = 255;

/// The height of an orbit's first class is kMaxTableEdges less its depth, which is the longest play
/// that leads to the class. The other classes get kNoHeight.
HostArray<u8> heights_of_orbits(const Classes& classes, const ClassImages& images, u32 order,
                                MemoryBudget& memory) {
  // Only the first class of an orbit marks its options, so a class may get less than its depth here
  // while one of its images gets it all.
  HostArray<u8> marks(memory, classes.outline.size());
  HostArray<u8> heights(memory, classes.outline.size());
  fill_in_parallel(std::span(marks), u8{0});
  for (unsigned level = classes.outline.levels(); level-- > 0;) {
    for_each_range(classes.outline, level, [&](ClassId first, ClassId end) {
      std::vector<ClassId> orbit(order);
      for (ClassId c = first; c < end; ++c) {
        images.of(c, orbit.data());
        heights[c] = kNoHeight;
        if (std::ranges::min(orbit) != c) continue;
        u8 depth = 0;
        for (const ClassId image : orbit) depth = std::max(depth, marks[image]);
        heights[c] = static_cast<u8>(kMaxTableEdges - depth++);
        for (const ClassId option : classes.options[c]) raise_to(marks[option], depth);
      }
    });
  }
  return heights;
}

void group_threats(const GluedHalf& half, Grouping grouping, std::span<const u32> level_starts,
                   std::span<ClassId> firsts) {
  // Rows are grouped a few blocks at a time. Going through a level twice would hold them longer.
  constexpr u64 kRowsInAGroup = 2048;
  if (grouping == Grouping::none || std::ranges::none_of(half.contacts, &Contact::threat)) return;
  for (u64 level = 0; level + 1 < level_starts.size(); ++level) {
    const std::span all = firsts.first(level_starts[level + 1]).subspan(level_starts[level]);
    // The quiet columns of two levels lie side by side, and so fill more whole slices.
    const bool threats_first = grouping == Grouping::columns && level % 2 == 1;
    const u64 step = grouping == Grouping::rows ? kRowsInAGroup : all.size();
    parallel_ranges(all.size(), step, [&](u64 first, u64 count) {
      std::ranges::stable_partition(all.subspan(first, count), [&](ClassId c) {
        return half.contacts[half.classes.contacts[c]].threat == threats_first;
      });
    });
  }
}

}  // namespace

Orbits find_orbits(const GluedHalf& half, const CompiledRules& rules, const Group& group,
                   Grouping grouping, MemoryBudget& memory) {
  const Classes& classes = half.classes;
  const ClassImages images(half, rules, group, memory);
  const auto order = static_cast<u32>(group.size());

  // Within a level, neighbours stay together, and share many options.
  const HostArray<u8> heights = heights_of_orbits(classes, images, order, memory);
  Sorted firsts = sort_by_key<u8>(heights, kMaxTableEdges + 1, memory);
  Orbits orbits{order, {memory, firsts.numbers.size() * order}, {memory, heights.size()}, {0}};
  std::ranges::remove_copy(firsts.starts, std::back_inserter(orbits.level_starts), 0);
  group_threats(half, grouping, orbits.level_starts, firsts.numbers);
  parallel_ranges(orbits.size(), 8 * kClassesPerTask, [&](u64 first, u64 count) {
    for (u64 orbit = first; orbit < first + count; ++orbit) {
      const u64 place = orbit * order;
      images.of(firsts.numbers[orbit], &orbits.class_at[place]);
      for (u32 g = order; g-- > 0;) {
        orbits.place_of[orbits.class_at[place + g]] = static_cast<u32>(place + g);
      }
    }
  });
  return orbits;
}

}  // namespace cycles::detail
