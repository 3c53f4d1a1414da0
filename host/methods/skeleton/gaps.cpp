#include "methods/skeleton/gaps.hpp"

#include <bit>

namespace cycles::detail::skeleton {
namespace {

void make_set(std::vector<u32>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace

GapNimbers::GapNimbers(u32 longest, const Context& context) {
  std::vector<u8> seen(std::bit_ceil(longest + 1) + 1);
  for (u32 length = 0; length <= longest; ++length) {
    context.poll();
    // A move leaves a gap of one kind to its left and one of another to its right. Opposed arrows
    // need an edge between them.
    using Kind = u32 Nimbers::*;
    const auto mex = [&](std::initializer_list<std::pair<Kind, Kind>> moves) {
      std::ranges::fill(seen, 0);
      for (const auto& [left, right] : moves) {
        const u32 end = left == right
                            ? (length + 1) / 2
                            : length - std::min(length, right == &Nimbers::opposed ? 1U : 0U);
        u8* const marks = seen.data();
        const Nimbers* const known = by_length_.data();
        for (u32 i = left == &Nimbers::opposed ? 1 : 0; i < end; ++i)
          marks[known[i].*left ^ known[length - 1 - i].*right] = 1;
      }
      return static_cast<u32>(std::ranges::find(seen, 0) - seen.begin());
    };
    constexpr Kind kAlike = &Nimbers::alike;
    constexpr Kind kOpposed = &Nimbers::opposed;
    constexpr Kind kOneFree = &Nimbers::one_free;
    const Nimbers found{mex({{kAlike, kAlike}, {kOpposed, kOpposed}}), mex({{kAlike, kOpposed}}),
                        mex({{kAlike, kOneFree}, {kOpposed, kOneFree}}),
                        mex({{kOneFree, kOneFree}})};
    // count_heaps() relies on this.
    if (found.alike > 1 || found.opposed > 1) throw std::logic_error("a gap's nimber is over 1");
    by_length_.push_back(found);
  }
}

std::optional<u32> GapNimbers::of(Arrow before, u32 length, Arrow after) const {
  const Nimbers& nimbers = by_length_[length];
  if (before == after) return before == Arrow::none ? nimbers.both_free : nimbers.alike;
  if (before == Arrow::none || after == Arrow::none) return nimbers.one_free;
  return length == 0 ? std::nullopt : std::optional(nimbers.opposed);
}

Middles::Middles(const GapNimbers& gaps) : gaps_(gaps) { number({}); }

u32 Middles::with_gap(u32 middle, u32 length) {
  if (length == 0) return middle;
  if (const auto known = sums_.find({middle, length}); known != sums_.end()) return known->second;
  const u32 others = classes_[middle].nimber;
  const u32 own = gaps_.of(Arrow::forward, length, Arrow::forward).value();
  Class sum = classes_[middle];
  sum.unmarked = std::min(sum.unmarked + length, 2U);
  sum.nimber ^= own;
  for (u32& nimber : sum.spoilt) nimber ^= own;
  for (u32& option : sum.options) option = with_gap(option, length);
  for (u32 left = 0; 2 * left < length; ++left) {
    const u32 right = length - 1 - left;
    sum.options.push_back(with_gap(with_gap(middle, left), right));
    const auto a = gaps_.of(Arrow::forward, left, Arrow::backward);
    const auto b = gaps_.of(Arrow::backward, right, Arrow::forward);
    if (a && b) sum.spoilt.push_back(others ^ *a ^ *b);
  }
  make_set(sum.options);
  make_set(sum.spoilt);
  const std::optional<u32> same = simpler(sum);
  return sums_[{middle, length}] = same ? *same : number(sum);
}

/// A class with fewer moves plays alike, if each further move can be answered by going to it.
std::optional<u32> Middles::simpler(const Class& found) const {
  for (const u32 option : found.options) {
    for (const u32 candidate : classes_[option].options) {
      const Class& other = classes_[candidate];
      const auto is_harmless = [&](u32 move) {
        return std::ranges::binary_search(other.options, move) ||
               std::ranges::binary_search(classes_[move].options, candidate);
      };
      if (other.unmarked == found.unmarked && other.nimber == found.nimber &&
          other.spoilt == found.spoilt && std::ranges::includes(found.options, other.options) &&
          std::ranges::all_of(found.options, is_harmless))
        return candidate;
    }
  }
  return std::nullopt;
}

u32 Middles::number(Class found) {
  found.height = 0;
  for (const u32 option : found.options)
    found.height = std::max(found.height, classes_[option].height + 1);
  const auto [place, is_new] = numbers_.emplace(found, static_cast<u32>(classes_.size()));
  if (is_new) classes_.push_back(std::move(found));
  return place->second;
}

}  // namespace cycles::detail::skeleton
