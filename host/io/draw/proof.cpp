// The picture of a pairing, such as that of a proof by symmetry.
#include "cycles/proof.hpp"

#include <cmath>

#include "cycles/errors.hpp"
#include "io/draw/scene.hpp"

namespace cycles {
namespace {

std::string draw_pairs(const Position& position, const Layout& layout, const Pairing& pairing,
                       const DrawOptions& how, const std::string& title) {
  using namespace detail;
  constexpr std::size_t kMostNumbered = 99;
  if (how.picture == Picture::dot) throw InputError("a proof is drawn in svg or tikz");
  const std::vector<Point>& points = layout.points;
  // Of two partners the left one is blue, or else the upper, so that the colours make two halves.
  const auto place = [&](Move move) {
    constexpr double kGrain = 1e3;
    return std::pair(std::round(kGrain * (points[move.from].x + points[move.to].x)),
                     -std::round(kGrain * (points[move.from].y + points[move.to].y)));
  };
  std::vector<InkedArrow> arrows;
  for (const Move move : position.played()) arrows.push_back({move, Ink::grey, ""});
  const bool numbered = how.numbers && pairing.pairs.size() <= kMostNumbered;
  for (std::size_t number = 0; const auto& [one, other] : pairing.pairs) {
    const std::string label = numbered ? std::to_string(++number) : "";
    const bool in_order = place(one) < place(other);
    arrows.push_back({one, in_order ? Ink::first : Ink::second, label});
    arrows.push_back({other, in_order ? Ink::second : Ink::first, label});
  }
  if (pairing.opening) arrows.push_back({*pairing.opening, Ink::good, ""});
  Scene scene;
  add_board(scene, position, arrows, points, 1, how.names);
  return how.picture == Picture::svg ? svg_of(scene, title + " on " + position.board().name())
                                     : tikz_of(scene, how.standalone);
}

}  // namespace

std::string draw_proof(const Board& board, const Layout& layout, const Proof& proof,
                       const DrawOptions& how) {
  return draw_pairs(Position(board), layout, proof.mirror, how, "Mirror-reverse");
}

std::string draw_pairing(const Position& position, const Layout& layout, const Pairing& pairing,
                         const DrawOptions& how) {
  return draw_pairs(position, layout, pairing, how, "A pairing");
}

}  // namespace cycles
