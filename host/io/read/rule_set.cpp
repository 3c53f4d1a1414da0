// Which rule set a position is played under, when it may carry one of its own.
#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "cycles/load.hpp"

namespace cycles {

Rules common_rules(const std::set<std::optional<Rules>>& own, std::optional<Rules> asked,
                   const std::function<void(const std::string&)>& note) {
  std::set<Rules> played;
  for (const std::optional<Rules> rules : own) {
    played.insert(asked.value_or(rules.value_or(Rules::standard)));
    if (asked && rules && rules != asked && note)
      note(
          detail::message("what was saved under {} rules is played under {} rules, as `rules` asks",
                          name_of(*rules), name_of(*asked)));
  }
  if (played.size() > 1) {
    throw InputError(
        detail::message("some boards are for {} rules and some for {} rules; take them apart, or "
                        "give `rules` to play them all alike",
                        name_of(*played.begin()), name_of(*played.rbegin())));
  }
  return played.empty() ? asked.value_or(Rules::standard) : *played.begin();
}

Rules settle_rules(Loaded& loaded, std::optional<Rules> asked) {
  Position& position = loaded.position;
  const Rules rules = common_rules({position.rules()}, asked, [&](const std::string& note) {
    loaded.notes.push_back(detail::printable(position.board().name()) + ": " + note);
  });
  if (asked) position.set_rules(asked);
  return rules;
}

}  // namespace cycles
