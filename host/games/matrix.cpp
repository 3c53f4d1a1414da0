// Zero-sum matrix games: reading, dominance, and a check of what the simplex method found.
#include <fmt/format.h>

#include <numeric>

#include "cycles/errors.hpp"
#include "cycles/games.hpp"
#include "games/reading.hpp"
#include "games/simplex.hpp"
#include "runtime/parallel.hpp"

namespace cycles {
namespace detail::games {
namespace {

constexpr std::size_t kMostChoices = 100;

/// Each player shows 1 to 4. The higher wins the difference, except that Colin's 1 beats a 4.
constexpr std::string_view kOneFourAll = "0 -1 -2 -3;1 0 -1 -2;2 1 0 -1;-3 2 1 0";

/// Turns `[[1,2],[3,4]]` into rows with semicolons between.
std::string without_brackets(std::string_view input) {
  std::string rows;
  for (const char c : input) {
    if (c == ',' && trimmed(rows).ends_with(';') && input.find(']') != std::string_view::npos)
      continue;
    rows += c == '[' || c == ']' ? ';' : c;
  }
  return rows;
}

Payoffs read_payoffs(std::string_view input) {
  const std::string rows = lower_case(trimmed(input)) == "one-four-all" ? std::string(kOneFourAll)
                                                                        : without_brackets(input);
  Payoffs payoffs;
  for (const std::string_view line : lines_of(rows)) {
    const std::vector<std::string_view> words = words_of(line, "");
    // "1,5 2" may hold a decimal comma, so a comma parts entries only where no bare space does.
    const bool commas = std::ranges::all_of(split_at(line, ","), [](std::string_view piece) {
      return words_of(piece, "").size() <= 1;
    });
    std::vector<Fraction>& row = payoffs.emplace_back();
    for (const std::string_view word : commas ? split_at(line, ",") : words)
      row.push_back(
          read_fraction(word, fmt::format("row {}, column {}", payoffs.size(), row.size() + 1)));
    if (row.size() != payoffs[0].size()) {
      throw InputError(fmt::format("row {} has {}, but row 1 has {}", payoffs.size(),
                                   counted(row.size(), "number"), payoffs[0].size()));
    }
    if (std::max(payoffs.size(), row.size()) > kMostChoices)
      throw LimitError(fmt::format("a matrix has at most {} rows and columns", kMostChoices));
  }
  if (payoffs.empty()) throw InputError("the matrix is missing");
  return payoffs;
}

/// Returns the matrix of the game in which the players have changed places.
Payoffs turned_round(const Payoffs& payoffs) {
  Payoffs turned(payoffs[0].size());
  for (const std::vector<Fraction>& row : payoffs) {
    for (std::size_t i = 0; i < row.size(); ++i) turned[i].push_back(-row[i]);
  }
  return turned;
}

using Choices = std::vector<unsigned>;

Choices all_choices(std::size_t count) {
  Choices choices(count);
  std::iota(choices.begin(), choices.end(), 0U);
  return choices;
}

/// Removes a row that another is at least as good as, and says which.
std::optional<DominanceStep> drop_a_row(const Payoffs& payoffs, Choices& rows,
                                        const Choices& columns, bool strict) {
  for (const unsigned worse : rows) {
    for (const unsigned better : rows) {
      const auto beats = [&](unsigned column) {
        return payoffs[better][column].compare(payoffs[worse][column]) >= (strict ? 1 : 0);
      };
      if (better == worse || !std::ranges::all_of(columns, beats)) continue;
      std::erase(rows, worse);
      return DominanceStep{true, worse + 1, better + 1, strict};
    }
  }
  return std::nullopt;
}

std::vector<std::string> fraction_texts(const std::vector<Fraction>& numbers,
                                        const Choices& which) {
  std::vector<std::string> texts;
  for (const unsigned i : which) texts.push_back(numbers[i].str());
  return texts;
}

void add_dominance(const Payoffs& payoffs, const Payoffs& turned, MatrixResult& result) {
  Choices rows = all_choices(payoffs.size());
  Choices columns = all_choices(turned.size());
  for (const unsigned row : rows) result.matrix.push_back(fraction_texts(payoffs[row], columns));
  // Strict steps come first, since they lose no optimal strategy.
  for (unsigned attempt = 0; attempt < 4;) {
    const bool of_rows = attempt % 2 == 0;
    std::optional<DominanceStep> step = of_rows ? drop_a_row(payoffs, rows, columns, attempt < 2)
                                                : drop_a_row(turned, columns, rows, attempt < 2);
    attempt = step ? 0 : attempt + 1;
    if (step) result.dominance.emplace_back(*step).row = of_rows;
  }
  for (const unsigned row : rows) result.reduced.push_back(fraction_texts(payoffs[row], columns));
}

/// Two mixtures that hold each other to one value prove it, whatever found them.
bool holds_to(const Payoffs& payoffs, const std::vector<Fraction>& weights, const Fraction& value) {
  return std::ranges::min(weights) >= 0 &&
         std::accumulate(weights.begin(), weights.end(), Fraction(0)) == 1 &&
         std::ranges::all_of(payoffs, [&](const std::vector<Fraction>& row) {
           return std::inner_product(row.begin(), row.end(), weights.begin(), Fraction(0)) <= value;
         });
}

}  // namespace
}  // namespace detail::games

MatrixResult solve_matrix(std::string_view input) {
  using namespace detail::games;
  const Payoffs payoffs = read_payoffs(input);
  const Payoffs turned = turned_round(payoffs);
  std::array<Mixture, 2> best;
  detail::parallel_tasks(
      2, [&](std::uint64_t side) { best[side] = best_columns(side == 0 ? payoffs : turned); });
  const auto& [colin, rose] = best;
  if (!holds_to(payoffs, colin.weights, colin.value) ||
      !holds_to(turned, rose.weights, -colin.value))
    throw std::logic_error("the strategies that were found are not optimal");
  MatrixResult result;
  add_dominance(payoffs, turned, result);
  result.value = colin.value.str();
  result.rose = fraction_texts(rose.weights, all_choices(payoffs.size()));
  result.colin = fraction_texts(colin.weights, all_choices(turned.size()));
  result.unique = rose.unique && colin.unique;
  return result;
}

}  // namespace cycles
