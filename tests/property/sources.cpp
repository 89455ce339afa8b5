// Every source of subjects against the oracle: a list; a dense table as a list, by rows or as a
// stream; and columns that are read twice or stored. The shapes lie on both sides of each choice
// between them.

#include <algorithm>
#include <cstddef>
#include <list>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "property/cases.hpp"
#include "property/check_oracle.hpp"
#include "support/checks.hpp"

namespace property::sources {
namespace {

std::vector<int> flat_by_subject(const study& asked) {
  std::vector<int> flat;
  for (const std::vector<int>& row : asked.rows) flat.insert(flat.end(), row.begin(), row.end());
  return flat;
}

ir::result<int> from_rows(const study& asked, const ir::options<int>& chosen, dice& /*random*/) {
  return compute(asked, ir::by_subject(asked.rows), chosen);
}

ir::result<int> from_buffer(const study& asked, const ir::options<int>& chosen, dice& /*random*/) {
  const std::vector<int> flat = flat_by_subject(asked);
  return compute(asked, ir::by_subject(std::span(flat), asked.raters()), chosen);
}

ir::result<int> from_columns(const study& asked, const ir::options<int>& chosen, dice& /*random*/) {
  matrix columns(asked.raters());
  for (const std::vector<int>& row : asked.rows) {
    for (std::size_t rater = 0; rater < row.size(); ++rater) columns[rater].push_back(row[rater]);
  }
  return compute(asked, ir::by_rater(std::as_const(columns)), chosen);
}

/// These go through the dictionary, and cannot be split.
ir::result<int> from_optionals(const study& asked, const ir::options<int>& chosen,
                               dice& /*random*/) {
  std::list<std::optional<int>> flat;
  for (const int label : flat_by_subject(asked)) {
    flat.push_back(label == gap ? std::nullopt : std::optional(label));
  }
  return compute(asked, ir::by_subject(flat, asked.raters()), chosen);
}

ir::result<int> from_long_format(const study& asked, const ir::options<int>& chosen, dice& random) {
  const std::size_t m = asked.raters();
  std::vector<std::size_t> cells(asked.rows.size() * m);
  std::iota(cells.begin(), cells.end(), 0);
  if (random.percent(50)) random.shuffle(cells);
  const int step = random.one_of({1, 1, 1001});
  matrix columns(3);
  for (const std::size_t cell : cells) {
    const int label = asked.rows[cell / m][cell % m];
    if (label == gap && cell % m != 0) continue;
    columns[0].push_back(static_cast<int>(cell / m) * step);
    columns[1].push_back(static_cast<int>(cell % m) * step);
    columns[2].push_back(label);
  }
  return compute(asked, ir::long_format(columns[0], columns[1], columns[2]), chosen);
}

void check_subjects(const ir::statistics& found, const std::vector<subject>& used,
                    const oracle<real>& expected, std::size_t rows) {
  REQUIRE(found.per_subject.size() == rows);
  std::vector<bool> left_out(rows, true);
  for (const subject& own : used) {
    const real influence = expected.influence(own);
    require_near("influence", found.per_subject[own.row].influence, influence,
                 1e-9L * (1 + std::abs(influence)));
    require_near("agreement", found.per_subject[own.row].agreement,
                 own.m() < 2 ? unknown : expected.agreement(own), 1e-12L);
    left_out[own.row] = false;
  }
  for (std::size_t i = 0; i < rows; ++i) {
    if (left_out[i]) require_near("agreement", found.per_subject[i].agreement, unknown, 0);
  }
}

void check_table(const ir::result<int>& found, const std::vector<subject>& used) {
  const std::size_t q = found.categories.size();
  std::vector<double> cells(q * q);
  for (const subject& own : used) ++cells[own.ratings[0].category * q + own.ratings[1].category];
  bool same = true;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    same = same && found.table(i / q, i % q) == cells[i];
  }
  REQUIRE(same);
}

void make_consecutive(study& asked) {
  for (std::vector<int>& row : asked.rows) {
    for (int& label : row) {
      if (label != gap) {
        label = static_cast<int>(std::ranges::lower_bound(asked.categories, label) -
                                 asked.categories.begin());
      }
    }
  }
  std::iota(asked.categories.begin(), asked.categories.end(), 0);
}

void check_sources(dice& random, method coefficient, shape size) {
  study asked = draw_study(random, coefficient, size);
  // Consecutive labels fit a window, and scattered ones need the dictionary.
  if (random.percent(75) && !asked.declared) {
    make_consecutive(asked);
  }
  if (random.percent(40)) asked.weighting = family::none;
  CAPTURE(size.subjects, asked.raters(), asked.categories.size(), size.gaps, asked.coefficient,
          asked.rule, asked.weighting, asked.declared);
  const std::vector<subject> used = subjects_used(asked);
  if (std::ranges::none_of(used, [](const subject& own) { return own.m() >= 2; })) return;
  const oracle<real> expected(asked.coefficient, used, asked.raters(),
                              agreement_matrix<real>(asked, used));
  if (!expected.is_defined()) return;

  // A tally's intervals and tests are checked elsewhere, against listed mixtures and permutations.
  const ir::result<int> listed = compute(asked, tally_of(asked), options_of(asked));
  check_inference(listed, expected);
  const std::size_t category = random.below(asked.categories.size());
  if (!listed.per_category.empty()) {
    check_category<real>(asked, used, category, listed.per_category[category]);
  }

  int layout = 0;
  for (const auto read : {from_rows, from_buffer, from_columns, from_optionals, from_long_format}) {
    ir::options<int> chosen = options_of(asked);
    if (size.gaps == 0 && random.percent(70)) chosen.missing_value = std::nullopt;
    chosen.per_subject = random.percent(25);
    chosen.breakdown = random.percent(30) ? ir::breakdown::none : ir::breakdown::categories;
    CAPTURE(layout++, chosen.per_subject, chosen.breakdown);
    dice again = random;
    ir::result<int> found = read(asked, chosen, random);
    REQUIRE(found.categories == asked.categories);
    check_inference(found, expected);
    if (chosen.per_subject) check_subjects(found, used, expected, asked.rows.size());
    if (asked.rows.size() * asked.raters() >= 1U << 17U) {
      chosen.threads = 3;
      REQUIRE(support::identical(found, read(asked, chosen, again)));
    }
    if (chosen.breakdown == ir::breakdown::none) {
      REQUIRE((found.per_category.empty() && found.table.rows() == 0));
      found.per_category = listed.per_category;
    } else if (coefficient == method::cohen) {
      check_table(found, used);
    }
    found.raters = listed.raters;  // Long format does not count a rater who gave no rating.
    // z multiplies the estimate's rounding by the root of n, and p that of z by z.
    const auto near = [](double a, double b) {
      return support::same_number(a, b) || std::abs(a - b) <= 1e-10 * std::max(std::abs(a), 1.0);
    };
    CAPTURE(support::figures_of(found), support::figures_of(listed));
    REQUIRE(support::match(found, listed, near));
    REQUIRE((support::close_number(found.ci.lower, listed.ci.lower) &&
             support::close_number(found.ci.upper, listed.ci.upper)));
  }
}

struct threshold {
  const char* name;
  shape below, above;
};

const std::vector<threshold> thresholds{
    {"a tiny input, which is listed as it comes", {64, 4, 5, 0}, {65, 4, 5, 0}},
    {"a small input, by its ratings", {1024, 4, 5, 0}, {1025, 4, 5, 0}},
    {"a small input, by its subjects", {31, 140, 3, 0}, {32, 140, 3, 0}},
    {"a listed table of pairs, by its subjects", {2300, 2, 12, 0}, {2400, 2, 12, 0}},
    {"a table of pairs, by its cells", {4500, 2, 16, 0}, {4500, 2, 17, 0}},
    {"a table of pairs, by its subjects", {2100, 2, 66, 0}, {3000, 2, 66, 0}},
    {"a table of pairs with its diagonal apart", {6000, 2, 76, 0}, {6000, 2, 91, 0}},
    {"a streamed table of rows", {2499, 4, 5, 0}, {2500, 4, 5, 0}},
    {"a table of counts", {2400, 6, 5, 0}, {2401, 6, 5, 0}},
    {"sets of raters, by rater", {1000, 6, 14, 0}, {1500, 6, 14, 0}},
    {"sets of raters, by label", {2000, 10, 3, 0}, {3400, 10, 3, 0}},
    {"counting labels", {700, 9, 9, 0}, {700, 9, 10, 0}},
    {"the most labels that are counted", {150, 34, 32, 0}, {150, 34, 33, 0}},
    {"counts in a byte", {40, 255, 3, 0}, {40, 256, 3, 0}},
    {"digits in a byte", {1500, 3, 250, 0}, {1500, 3, 330, 0}},
    {"keeping each subject's agreeing pairs", {600, 7, 330, 0}, {600, 8, 330, 0}},
    {"sorting a subject's ratings for weights", {800, 6, 20, 0}, {800, 7, 20, 0}},
    {"a histogram that fits", {150, 30, 400, 0}, {700, 30, 60, 0}},
};

TEST_CASE("Each source matches the oracle on both sides of each threshold", "[oracle][sources]") {
  for_each_case(600, [](dice& random) {
    for (const threshold& edge : thresholds) {
      for (shape size : {edge.below, edge.above}) {
        INFO(edge.name);
        // The oracle's null variance for Conger takes the square of raters times categories.
        const bool affordable = size.raters * size.categories < 1500;
        const method by_rater = size.raters == 2 ? method::cohen : method::conger;
        for (const method coefficient :
             {affordable ? by_rater : method::alpha,
              random.one_of({method::fleiss, method::fleiss, method::alpha, method::gwet})}) {
          size.gaps = random.one_of({0, 0, size.raters < 20 ? 10 : 0, 1});
          check_sources(random, coefficient, size);
        }
      }
    }
  });
}

TEST_CASE("Streams of any shape match the oracle", "[oracle][sources]") {
  for_each_case(20, [](dice& random) {
    const int raters = random.one_of({2, 2, 3, 4, 5, 7, 8, 9, 12, 17});
    check_sources(random, draw_method(random),
                  {random.between(4200, 9000) / raters * 2, raters,
                   random.one_of({2, 3, 5, 8, 13, 21, 40}), random.one_of({0, 0, 3, 30})});
  });
}

TEST_CASE("Long rows with many labels match the oracle", "[oracle][sources]") {
  for_each_case(600, [](dice& random) {
    for (const shape size :
         {shape{40, 128, 300, 0}, shape{40, 129, 300, 2}, shape{40, 257, 40, 2}}) {
      check_sources(random, method::fleiss, size);
    }
  });
}

TEST_CASE("Threads change no digit of any source", "[oracle][sources][threads]") {
  for_each_case(600, [](dice& random) {
    check_sources(random, method::conger, {80000, 7, 6, 0});
    check_sources(random, method::alpha, {140000, 4, 25, 10});
    check_sources(random, method::cohen, {70000, 2, 30, 5});
  });
}

}  // namespace
}  // namespace property::sources
