// The costliest row that is left starts a batch, with all rows that it outreaches. Its threads are
// then lengthened, one edge at a time, for as long as that saves more time for each second spent.
#include "survey/shared_rows.hpp"

namespace cycles::detail {
namespace {

class RowCover {
 public:
  RowCover(std::span<const Reaches> rows, const Covering& covering)
      : rows_(rows), covering_(covering), alone_(rows.size()) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::optional<double> seconds = covering.seconds(rows[row]);
      alone_[row] = seconds.value_or(0);
      if (seconds) left_.push_back(row);
    }
    std::ranges::stable_sort(left_, std::greater{}, [&](std::size_t row) { return alone_[row]; });
  }

  std::vector<std::vector<std::size_t>> cover() {
    std::vector<std::vector<std::size_t>> batches;
    while (left_.size() > 1) {
      Box box = best_box();
      if (box.rows.size() < 2 || !covering_.is_worthwhile(box.rows, box.reach)) {
        left_.erase(left_.begin());
        continue;
      }
      std::erase_if(left_, [&](std::size_t row) { return is_within(row, box.lengths); });
      batches.push_back(std::move(box.rows));
    }
    return batches;
  }

 private:
  struct Box {
    std::vector<u32> lengths;
    std::vector<std::size_t> rows{};
    Reaches reach{};
    double gain = 0;  ///< The seconds of its rows alone, for each of its own.
  };

  [[nodiscard]] bool is_within(std::size_t row, std::span<const u32> lengths) const {
    return std::ranges::equal(rows_[row], lengths, std::less_equal{}, &skeleton::Reach::longest);
  }

  /// It has no rows if it passes a limit.
  [[nodiscard]] Box box_of(const std::vector<u32>& lengths) const {
    Box box{lengths, {}, Reaches(lengths.size())};
    for (const std::size_t row : left_) {
      if (!is_within(row, lengths)) continue;
      box.rows.push_back(row);
      box.gain += alone_[row];
      for (std::size_t i = 0; i < lengths.size(); ++i) box.reach[i].take_in(rows_[row][i]);
    }
    const std::optional<double> seconds = covering_.seconds(box.reach);
    if (!seconds) return {lengths};
    box.gain /= *seconds;
    return box;
  }

  [[nodiscard]] Box best_box() const {
    std::vector<u32> lengths;
    for (const skeleton::Reach& reach : rows_[left_[0]]) lengths.push_back(reach.longest);
    Box best = box_of(lengths);
    while (best.rows.size() < left_.size()) {
      for (u32& length : lengths) {
        ++length;
        if (Box box = box_of(lengths); box.gain > best.gain) best = std::move(box);
        --length;
      }
      if (best.lengths == lengths) break;
      lengths = best.lengths;
    }
    return best;
  }

  std::span<const Reaches> rows_;
  const Covering& covering_;
  std::vector<double> alone_;
  std::vector<std::size_t> left_;  ///< The costliest first.
};

}  // namespace

std::vector<std::vector<std::size_t>> cover_rows(std::span<const Reaches> rows,
                                                 const Covering& covering) {
  return RowCover(rows, covering).cover();
}

}  // namespace cycles::detail
