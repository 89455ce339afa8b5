#pragma once

// A reference for inputs that are too large for the oracle: a tally that was filled row by row. It
// shares no kernel with them, and the oracle checks it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "property/cases.hpp"
#include "property/study.hpp"
#include "support/checks.hpp"

namespace property::rare_turns {

/// Each rating is the subject's own label in `agreement` percent, and else a guess.
inline study noisy(method coefficient, shape size, int agreement = 40) {
  dice random(7);
  study asked{.rows = matrix(static_cast<std::size_t>(size.subjects)),
              .frequency = {},
              .categories = {},
              .costs = {},
              .level = {}};
  for (std::vector<int>& row : asked.rows) {
    const int truth = random.between(0, size.categories - 1);
    for (int rater = 0; rater < size.raters; ++rater) {
      const int label = random.percent(agreement) ? truth : random.between(0, size.categories - 1);
      row.push_back(random.percent(size.gaps) ? gap : label);
    }
  }
  asked.coefficient = coefficient;
  asked.rule = ir::missing::available;
  return asked;
}

inline ir::result<int> row_by_row(const study& asked) {
  ir::tally<int> counted;
  for (const std::vector<int>& row : asked.rows) counted.add(row);
  return compute(asked, counted, options_of(asked));
}

template <class Label>
void check_same(const ir::result<Label>& found, const ir::result<int>& expected) {
  REQUIRE(std::ranges::equal(found.categories, expected.categories));
  REQUIRE(support::match(found, expected, [](double a, double b) {
    return support::same_number(a, b) || std::abs(a - b) <= 1e-9 * std::max(std::abs(a), 1.0);
  }));
}

/// On one thread and on three.
template <class Layout>
void check_layout(const study& asked, const Layout& ratings) {
  const ir::result<int> expected = row_by_row(asked);
  ir::options<int> chosen = options_of(asked);
  for (const int threads : {1, 3}) {
    chosen.threads = threads;
    check_same(compute(asked, ratings, chosen), expected);
  }
}

}  // namespace property::rare_turns
