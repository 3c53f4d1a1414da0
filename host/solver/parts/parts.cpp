#include "solver/parts/parts.hpp"

#include "solver/parts/game.hpp"
#include "solver/parts/sum_run.hpp"

namespace cycles::detail {
namespace {

template <class Key>
Answer run(const PartsPlan& plan, Placement placement, Context& context) {
  const CyclesParts<Key> game(plan.layout);
  const PartsView<Key> view = game.view(OnHost{});
  const auto [legal, wins] = view.moves(game.root());
  std::vector<Move> moves;
  std::vector<Key> children;
  for (Key darts = legal; darts != 0; darts = without_lowest(darts)) {
    moves.push_back(plan.layout.compiled.moves[lowest_index(darts)]);
    children.push_back(view.after(game.root(), lowest(darts), wins));
  }

  Answer answer;
  answer.run.symmetries = static_cast<unsigned>(plan.layout.symmetries.size());
  context.begin_phase(Phase::forward, game.levels(),
                      static_cast<u64>(std::min(plan.cost.states, 1e18)));
  const std::vector<Nimber> values =
      value_positions<CyclesParts<Key>, Key>(game, children, placement, context, answer.run);
  Mex mex;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    answer.children.emplace_back(moves[i], Bound{values[i], true});
    mex.add(values[i]);
  }
  answer.root = {moves.empty() ? view.end_value(game.root()) : mex.value(), true};
  return answer;
}

}  // namespace

Answer run_parts(const PartsPlan& plan, Placement placement, Context& context) {
  return with_key(std::max(2 * plan.layout.edges(), context.options.key_bits),
                  [&]<class Key>(Key) { return run<Key>(plan, placement, context); });
}

}  // namespace cycles::detail
