#include "games/simplex.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <optional>

namespace cycles::detail::games {
namespace {

/// Maximises the sum of y where A y <= 1 and y >= 0, for A of positive whole numbers. Entries stay
/// whole over one shared denominator, which spares a greatest common divisor for each.
class Tableau {
 public:
  explicit Tableau(const std::vector<std::vector<Integer>>& matrix)
      : columns_(matrix[0].size()), variables_(columns_ + matrix.size()), barred_(variables_) {
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      std::vector<Integer>& row = rows_.emplace_back(matrix[i]);
      row.resize(variables_ + 1);
      row[columns_ + i] = row[variables_] = 1;
      basis_.push_back(columns_ + i);
    }
    rows_.emplace_back(columns_, -1).resize(variables_ + 1);
  }

  /// Brings in the variable that gains most. After a step that gains nothing it takes the first
  /// that gains at all, which is Bland's rule and cannot cycle.
  Fraction maximise() {
    bool stalled = false;
    while (const std::optional<std::size_t> column = entering_column(stalled)) {
      const std::size_t row = leaving_row(*column);
      stalled = rows_[row].back() == 0;
      pivot(row, *column);
    }
    return Fraction(rows_.back().back()) / Fraction(denominator_);
  }

  [[nodiscard]] std::vector<Fraction> solution() const {
    std::vector<Fraction> values(columns_);
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      if (basis_[i] < columns_)
        values[basis_[i]] = Fraction(rows_[i].back()) / Fraction(denominator_);
    }
    return values;
  }

  /// Call maximise() first. Another optimum has some variable above 0 that is now out of the basis
  /// and costs nothing to bring in.
  bool has_another_optimum() {
    std::vector<Integer>& costs = rows_.back();
    for (std::size_t column = 0; column < variables_; ++column) {
      barred_[column] = costs[column] > 0;
      costs[column] = std::ranges::count(basis_, column) > 0 ? Integer(0) : -denominator_;
    }
    costs.back() = 0;
    return maximise() > 0;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> entering_column(bool first) const {
    const std::vector<Integer>& costs = rows_.back();
    std::optional<std::size_t> best;
    for (std::size_t column = 0; column < variables_ && !(first && best); ++column) {
      if (!barred_[column] && costs[column] < 0 && (!best || costs[column] < costs[*best]))
        best = column;
    }
    return best;
  }

  [[nodiscard]] std::size_t leaving_row(std::size_t column) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      if (rows_[i][column] <= 0) continue;
      const int order = !best ? -1
                              : (rows_[i].back() * rows_[*best][column])
                                    .compare(rows_[*best].back() * rows_[i][column]);
      if (order < 0 || (order == 0 && basis_[i] < basis_[*best])) best = i;
    }
    return best.value();
  }

  void pivot(std::size_t leaving, std::size_t column) {
    const std::vector<Integer>& from = rows_[leaving];
    for (std::vector<Integer>& row : rows_) {
      if (&row == &from) continue;
      const Integer factor = row[column];
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (row[i] != 0 || from[i] != 0)
          row[i] = (row[i] * from[column] - factor * from[i]) / denominator_;
      }
    }
    denominator_ = from[column];
    basis_[leaving] = column;
  }

  std::size_t columns_;
  std::size_t variables_;
  std::vector<bool> barred_;
  std::vector<std::vector<Integer>> rows_;  ///< The last holds the costs.
  std::vector<std::size_t> basis_;
  Integer denominator_ = 1;
};

}  // namespace

Mixture best_columns(const Payoffs& payoffs) {
  Fraction least = payoffs[0][0];
  Integer common = 1;
  for (const std::vector<Fraction>& row : payoffs) {
    for (const Fraction& entry : row) {
      least = std::min(least, entry);
      common = lcm(common, Integer(denominator(entry)));
    }
  }
  const Fraction scale(common);
  std::vector<std::vector<Integer>> positive;
  for (const std::vector<Fraction>& row : payoffs) {
    positive.emplace_back();
    for (const Fraction& entry : row)
      positive.back().emplace_back(numerator((entry - least) * scale + 1));
  }
  Tableau tableau(positive);
  const Fraction sum = tableau.maximise();
  Mixture best{(1 / sum - 1) / scale + least, tableau.solution()};
  for (Fraction& weight : best.weights) weight /= sum;
  best.unique = !tableau.has_another_optimum();
  return best;
}

Fraction read_fraction(std::string_view word, const std::string& place) {
  const auto fail = [&](const char* cause) {
    return InputError(fmt::format("{}: {} {}", place, detail::quoted(word), cause));
  };
  // Boost would read a leading 0 as octal.
  const auto whole = [&](std::string_view digits) {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
      throw fail("is no number such as -3, 1/3 or 0.25");
    Integer value = 0;
    for (const char digit : digits) value = 10 * value + (digit - '0');
    return Fraction(value);
  };
  constexpr std::string_view kMinusSign = "−";
  const bool negative = word.starts_with('-') || word.starts_with(kMinusSign);
  const std::string_view rest = word.substr(word.starts_with(kMinusSign)        ? kMinusSign.size()
                                            : negative || word.starts_with('+') ? 1
                                                                                : 0);
  const std::size_t mark = rest.find_first_of("./");
  const std::string head(rest.substr(0, mark));
  const std::string tail(mark == std::string_view::npos ? "" : rest.substr(mark + 1));
  const bool ratio = mark != std::string_view::npos && rest[mark] == '/';
  const Fraction numerator = whole(ratio ? head : head + tail);
  const Fraction denominator = whole(ratio ? tail : '1' + std::string(tail.size(), '0'));
  if (denominator == 0) throw fail("divides by zero");
  return (negative ? -numerator : numerator) / denominator;
}

}  // namespace cycles::detail::games
