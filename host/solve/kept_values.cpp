#include "solve/kept_values.hpp"

#include "board/identity.hpp"

namespace cycles::detail {

std::optional<Position> KeptValues::locate(const Position& position) {
  if (!same_board_ || &same_board_->patterns() != &position.patterns()) {
    if (identity_of(Position(position.board())) != identity_of(Position(start.board())))
      return std::nullopt;
    same_board_ = position;
  }
  Position found = start;
  std::size_t shared = 0;
  for (const Move played : position.played()) {
    const Move move = translated(played, position.board(), start.board());
    const Dart dart = start.patterns().dart_of(move);
    if (start.arrows()[edge_of(dart)] == arrow_of(dart)) {
      ++shared;
      continue;
    }
    try {
      found.play(move);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  return shared == start.played().size() ? std::optional(found) : std::nullopt;
}

bool KeptValues::answers(Question question) const {
  const Question stored = plan->question;
  const bool normal_play = stored.rules != Rules::misere && question.rules != Rules::misere;
  if (question.cap == 1) return normal_play || stored.rules == question.rules;
  const bool same_game =
      stored.rules == question.rules || (normal_play && start.board().cells().empty());
  return same_game && (stored.cap > 1 || !plan->has_cap);
}

Bound KeptValues::bound(const Position& position, unsigned cap) {
  if (position.finished()) return {plan->question.rules == Rules::misere ? 1U : 0U, true};
  const auto settles = [&](Bound found) { return found.exact || found.value >= cap; };
  if (const std::optional<Bound> stored = run->find(marking_of(position, plan->darts));
      stored && settles(*stored))
    return *stored;
  if (const auto known = worked_out_.find(position.arrows());
      known != worked_out_.end() && settles(known->second))
    return known->second;
  const Bound found = from_moves(position, cap);
  return worked_out_[position.arrows()] = found;
}

Bound KeptValues::from_moves(const Position& position, unsigned cap) {
  if (position.finished()) return bound(position, cap);
  std::vector<bool> reached(cap);
  for (const Move move : position.legal_moves()) {
    const Position child = position.after(move);
    if (plan->question.rules == Rules::no_death && child.can_complete_cell()) continue;
    if (const Bound found = bound(child, cap); found.value < cap) reached[found.value] = true;
  }
  const auto least =
      static_cast<unsigned>(std::find(reached.begin(), reached.end(), false) - reached.begin());
  return {least, least < cap};
}

}  // namespace cycles::detail
