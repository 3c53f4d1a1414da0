#include "methods/listed/inner_classes.hpp"

#include <ranges>

#include "base/sort.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {

InnerClasses::InnerClasses(const Half<u64>& half, const ListedLayout& layout, Rules played)
    : half_(half),
      merge_(layout.merge),
      misere_(played == Rules::misere),
      order_(layout.group.size()),
      products_(products_of(layout.group)),
      inverses_(inverses_of(layout.group)),
      levels_{{{half.root()}, {}}} {
  while (levels_.size() <= half.edges) {
    std::vector<u64> children;
    for (const u64 state : levels_.back().states) {
      half.for_each_child(state, [&](u64 child, u32 /*element*/) { children.push_back(child); });
    }
    const std::span<const u64> distinct = sort_unique(std::span(children));
    levels_.push_back({{distinct.begin(), distinct.end()}, {}});
  }
  for (Level& level : std::views::reverse(levels_)) {
    std::vector<Class> probes(level.states.size());
    parallel_tasks(probes.size(), [&](u64 i) {
      Class& probe = probes[i] = {level.states[i], half.contact(level.states[i]), 0, {}};
      half.for_each_child(probe.state, [&](u64 child, u32 element) {
        probe.options.push_back(class_of({child, element}));
        probe.height = std::max(probe.height, classes[probe.options.back()].height + 1);
      });
      std::ranges::sort(probe.options);
      probe.options.erase(std::ranges::unique(probe.options).begin(), probe.options.end());
    });
    for (const Class& probe : probes) {
      const auto equal = by_signature_.find(signature(probe));
      const ClassId known = equal != by_signature_.end() ? equal->second : find_simpler(probe);
      level.classes.push_back(known != kIllegal ? known : add_with_images(probe));
    }
  }
}

ClassId InnerClasses::class_of(Half<u64>::Reduced state) const {
  const Level& level = levels_[half_.level_of(state.key)];
  const u64 at = search(level.states.data(), level.states.size(), state.key);
  if (level.states.empty() || level.states[at] != state.key) return kIllegal;
  return image(level.classes[at], inverses_[state.element]);
}

std::vector<u64> InnerClasses::signature(const Class& of) const {
  if (!merge_) return {of.state};
  std::vector<u64> words{of.contact.full, of.contact.one_left, of.contact.threat ? 1U : 0U};
  words.insert(words.end(), of.options.begin(), of.options.end());
  return words;
}

/// As simpler_class() in methods/blocks/pairs.hpp, but never under misère rules.
ClassId InnerClasses::find_simpler(const Class& probe) const {
  if (!merge_ || misere_ || probe.options.empty()) return kIllegal;
  const auto has = [&](ClassId from, ClassId option) {
    return std::ranges::binary_search(classes[from].options, option);
  };
  for (const ClassId simpler : classes[probe.options.back()].options) {
    if (classes[simpler].contact == probe.contact &&
        std::ranges::includes(probe.options, classes[simpler].options) &&
        std::ranges::all_of(probe.options,
                            [&](ClassId c) { return has(simpler, c) || has(c, simpler); })) {
      return simpler;
    }
  }
  return kIllegal;
}

ClassId InnerClasses::add_with_images(const Class& probe) {
  std::vector<ClassId> orbit;
  std::vector<u32> makers;
  for (u32 g = 0; g < order_; ++g) {
    const u64 state = half_.image(g, probe.state);
    Class moved{state, half_.contact(state), probe.height, probe.options};
    for (ClassId& option : moved.options) option = image(option, g);
    std::ranges::sort(moved.options);
    const auto [entry, is_new] = by_signature_.emplace(signature(moved), classes.size());
    orbit.push_back(entry->second);
    if (!is_new) continue;
    classes.push_back(std::move(moved));
    makers.push_back(g);
  }
  for (const u32 h : makers) {
    for (u32 g = 0; g < order_; ++g) images_.push_back(orbit[products_[g * order_ + h]]);
  }
  return orbit[0];
}

}  // namespace cycles::detail
