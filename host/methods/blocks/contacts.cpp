#include "methods/blocks/contacts.hpp"

#include <unordered_map>

namespace cycles::detail {

Contacts::Contacts(const CompiledRules& rules, Rules played, MemoryBudget& memory)
    : rules_(rules), played_(played), reserved_(memory) {
  for (const Pattern& pattern : rules.patterns) {
    edges_left_.push_back(static_cast<u32>(pattern.darts.size()));
  }
  slacks_.resize(width());
}

bool Contacts::is_cell(u32 pattern) const {
  return rules_.patterns[pattern].kind == PatternKind::cell;
}

std::vector<Contacts::Touched> Contacts::touch(EdgeId edge) {
  std::vector<Touched> touched;
  open_.clear();
  for (u32 p = 0; p < rules_.patterns.size(); ++p) {
    const std::vector<Dart>& darts = rules_.patterns[p].darts;
    if (const auto dart = std::ranges::find(darts, edge, edge_of); dart != darts.end()) {
      const EdgeState along = arrow_of(*dart) == Arrow::forward ? kForward : kBackward;
      touched.push_back({p, along, --edges_left_[p] == 0});
    }
    if (edges_left_[p] != 0 && edges_left_[p] != darts.size()) open_.push_back(p);
  }
  return touched;
}

bool Contacts::extend(std::span<char> slacks, std::span<const Touched> touched,
                      EdgeState state) const {
  char& threat = slacks.back();
  for (const auto& [pattern, along, closes] : touched) {
    const int most = is_cell(pattern) ? 2 : 1;
    const int added = state == kUnmarked ? 1 : state == along ? 0 : most;
    const int slack = std::min(most, slacks[pattern] + added);
    slacks[pattern] = static_cast<char>(closes ? 0 : slack);
    if (!closes || slack == most) continue;
    if (slack == 0 || played_ == Rules::no_death) return false;
    threat = 1;
  }
  // One threat is as good as two, so beside it a cell with one edge left counts as a safe one.
  if (threat != 0) {
    for (const u32 pattern : open_) {
      if (is_cell(pattern) && slacks[pattern] == 1) slacks[pattern] = 2;
    }
  }
  return true;
}

Exposure Contacts::exposure_of(std::span<const char> slacks) const {
  const auto full =
      std::ranges::count_if(open_, [&](u32 p) { return !is_cell(p) && slacks[p] == 0; });
  return {static_cast<u16>(full), slacks.back() != 0};
}

Join Contacts::add_edge(EdgeId edge) {
  const std::vector<Touched> touched = touch(edge);
  const u64 most = kEdgeStates * slacks_.size() / width();
  constexpr u64 kBytesInMap = 64;
  reserved_.grow_to(slacks_.size() + most * (width() + kBytesInMap));

  Join join{.contacts = {}, .exposures = {}, .misere = played_ == Rules::misere};
  std::string found(most * width(), 0);
  std::unordered_map<std::string_view, ContactId> numbers(most);
  for (u64 old = 0; old < slacks_.size(); old += width()) {
    for (const EdgeState state : {kForward, kBackward, kUnmarked}) {
      const auto next = static_cast<ContactId>(numbers.size());
      const std::span<char> slacks(&found[next * width()], width());
      slacks_.copy(slacks.data(), width(), old);
      if (!extend(slacks, touched, state)) {
        join.contacts.push_back(kIllegal);
        continue;
      }
      const auto [entry, is_new] = numbers.try_emplace({slacks.data(), slacks.size()}, next);
      join.contacts.push_back(entry->second);
      if (is_new) join.exposures.push_back(exposure_of(slacks));
    }
  }
  slacks_ = found.substr(0, numbers.size() * width());
  return join;
}

std::vector<Contact> Contacts::as_bits() const {
  assert(open_.size() <= kMaxShared);
  std::vector<Contact> contacts;
  for (u64 at = 0; at < slacks_.size(); at += width()) {
    Contact contact{0, 0, slacks_[at + width() - 1] != 0, false};
    for (u32 bit = 0; bit < open_.size(); ++bit) {
      const char slack = slacks_[at + open_[bit]];
      contact.full |= u64{slack == 0} << bit;
      contact.one_left |= u64{slack == 1 && is_cell(open_[bit])} << bit;
    }
    contacts.push_back(contact);
  }
  return contacts;
}

}  // namespace cycles::detail
