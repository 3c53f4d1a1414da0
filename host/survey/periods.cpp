#include "survey/periods.hpp"

#include <algorithm>
#include <numeric>

namespace cycles::detail {
namespace {

struct KnownTerm {
  std::int64_t at;
  std::int64_t value;
};
using KnownTerms = std::span<const KnownTerm>;

/// The longest end of a run in which each value is `adds` more than the one `terms` before it.
KnownTerms periodic_tail(KnownTerms run, std::size_t terms, std::int64_t adds) {
  std::size_t start = run.size() - terms;
  while (start > 0 && run[start - 1].value + adds == run[start - 1 + terms].value) --start;
  return run.subspan(start);
}

bool predicts(const Period& period, std::int64_t step, KnownTerm term) {
  const std::int64_t past = term.at - period.from;
  return term.value == period.repeats[static_cast<std::size_t>(past % period.length / step)] +
                           past / period.length * period.adds;
}

/// Puts the best period of one run in `found`, unless that has as much evidence already.
void search_run(KnownTerms run, KnownTerms later, bool may_add, PeriodSearch& found) {
  for (std::size_t terms = 1; terms * kLeastRounds <= run.size(); ++terms) {
    const std::int64_t best = found.period ? found.period->seen_to - found.period->from : 0;
    if (best >= run.back().at - run.front().at) return;
    const std::int64_t adds = run.back().value - run[run.size() - 1 - terms].value;
    // Values that fall for ever would go below 0.
    if (adds < 0 || (adds > 0 && !may_add)) continue;
    const KnownTerms tail = periodic_tail(run, terms, adds);
    if (tail.size() < std::max(kLeastValues, kLeastRounds * terms) ||
        2 * tail.size() < run.size() || tail.back().at - tail.front().at <= best)
      continue;
    Period period{tail[terms].at - tail[0].at, adds, tail.front().at, tail.back().at, {}};
    for (const KnownTerm term : tail.first(terms)) period.repeats.push_back(term.value);
    if (std::ranges::all_of(later,
                            [&](KnownTerm term) { return predicts(period, found.step, term); }))
      found.period = std::move(period);
  }
}

}  // namespace

PeriodSearch find_period(std::span<const Term> terms, bool may_add) {
  std::int64_t step = 0;
  std::vector<KnownTerm> known;
  for (const Term& term : terms) {
    step = std::gcd(step, term.at - terms[0].at);
    if (term.value) known.push_back({term.at, *term.value});
  }
  PeriodSearch found;
  found.step = std::max<std::int64_t>(step, 1);
  for (KnownTerms rest = known; !rest.empty();) {
    std::size_t size = 1;
    while (size < rest.size() && rest[size].at == rest[size - 1].at + step) ++size;
    if (size >= kLeastValues) {
      found.has_enough_values = true;
      search_run(rest.first(size), rest.subspan(size), may_add, found);
    }
    rest = rest.subspan(size);
  }
  return found;
}

}  // namespace cycles::detail
