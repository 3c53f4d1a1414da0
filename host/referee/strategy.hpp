// A set of sketches that are claimed to be lost for the player to move, and a reply to each sketch
// that a move from them leads to.
#pragma once

#include <unordered_set>

#include "referee/sketch.hpp"

namespace cycles::detail::referee {

class SketchStrategy {
 public:
  /// Refuses unless every move from a lost sketch has a reply that leads to lost sketches only.
  SketchStrategy(const Json& strategy, const Boards& boards, Context& context);

  [[nodiscard]] const SketchRules& rules() const { return rules_; }
  [[nodiscard]] std::size_t size() const { return lost_.size(); }
  [[nodiscard]] bool is_lost(const Sketch& sketch) const { return lost_.contains(code_of(sketch)); }
  [[nodiscard]] bool is_won(const Sketch& sketch) const { return won_.contains(code_of(sketch)); }

 private:
  /// What a move leaves of its row. On a whole path, `between` is the edges between the move and
  /// its mirror image, and `side` is -1, 0 or 1 as the near part is the shorter, equal or the
  /// longer.
  struct Cut {
    Length near;
    Length far;
    int side = 0;
    Length between;
    friend auto operator<=>(const Cut&, const Cut&) = default;
  };

  [[nodiscard]] std::vector<Cut> cuts_of(const Row& row) const;
  [[nodiscard]] bool copy_wins(const Sketch& sketch, std::size_t row, const Cut& cut,
                               bool back) const;
  [[nodiscard]] bool answers_gap_moves(const Sketch& sketch, std::size_t row) const;
  [[nodiscard]] bool answers_every_move(const Sketch& sketch) const;
  [[nodiscard]] bool reply_wins(const Sketch& sketch, const Json& reply) const;
  [[nodiscard]] bool wins_either_way(const Sketch& sketch, std::size_t row) const;

  SketchRules rules_;
  bool copying_;
  std::unordered_set<std::string> lost_;
  std::unordered_set<std::string> won_;
};

}  // namespace cycles::detail::referee
