// Chooses the cut of a table, and the order in which each half is glued. The choice depends on the
// game, the question, the memory, the ranks and whether there is a workdir. It does not depend on
// the back end, the threads, a clock, or the names and order of a file's lines. So runs that differ
// only in those can be compared by digest.
#pragma once

#include "methods/blocks/table.hpp"
#include "methods/plan.hpp"

namespace cycles::detail {

class BlocksPlan : public Plan {
 public:
  BlocksPlan(Question asked, TableLayout cut);

  void refine(const Request& request) override;
  [[nodiscard]] Price price(const Machine& machine, Backend backend) const override;
  [[nodiscard]] std::unique_ptr<Run> start(const RunSetting& setting) const override;
  void write(nlohmann::ordered_json& record, const Board& board) const override;

  [[nodiscard]] const TableLayout& layout() const { return layout_; }

 protected:
  void set_layout(TableLayout cut);

 private:
  TableLayout layout_;
};

}  // namespace cycles::detail
