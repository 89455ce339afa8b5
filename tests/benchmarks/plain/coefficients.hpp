// Every coefficient by its textbook formulas (Fleiss, Cohen and Everitt 1969; Gwet 2014): one pass
// over the subjects for the estimate, and one for its standard error.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "plain/sources.hpp"
#include "plain/subject_counts.hpp"
#include "plain/weights.hpp"
#include "support/stopwatch.hpp"

namespace bench {

enum class coefficient : std::uint8_t { cohen, fleiss, conger, alpha, gwet_ac, brennan_prediger };

/// `complete` stands for ratings with no gaps, and so no rule.
enum class missing_rule : std::uint8_t { complete, listwise, available, gwet };

struct method {
  coefficient kind = coefficient::fleiss;
  missing_rule missing = missing_rule::complete;
};

inline double dot(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// Calls `f(a, b, frequency)` for each subject whom both raters rated.
template <class Source, class Visitor>
void visit_pairs(const Source& source, Visitor visitor) {
  for (std::size_t i = 0; i < source.subjects(); ++i) {
    const int a = source.code(i, 0);
    const int b = source.code(i, 1);
    if (a != gap && b != gap) {
      visitor(static_cast<std::size_t>(a), static_cast<std::size_t>(b), source.frequency(i));
    }
  }
}

template <class Source>
answer cohen_of_pairs(const Source& source, const plain_weights& weights) {
  std::vector<double> rows(weights.categories());
  std::vector<double> columns(weights.categories());
  double n = 0;
  double agreement = 0;
  visit_pairs(source, [&](std::size_t a, std::size_t b, double frequency) {
    n += frequency;
    rows[a] += frequency;
    columns[b] += frequency;
    agreement += frequency * weights(a, b);
  });
  const std::vector<double> row_credit = weights.times(columns);
  const std::vector<double> column_credit = weights.times(rows);
  const double pe = dot(rows, row_credit) / (n * n);
  const double kappa = (agreement / n - pe) / (1 - pe);

  const double mean = kappa - (pe * (1 - kappa));
  const double slope = (1 - kappa) / n;
  double squares = 0;
  visit_pairs(source, [&](std::size_t a, std::size_t b, double frequency) {
    const double influence = weights(a, b) - ((row_credit[a] + column_credit[b]) * slope) - mean;
    squares += frequency * influence * influence;
  });
  return {.estimate = kappa, .se = std::sqrt(squares) / (n * (1 - pe))};
}

/// Fills the contingency table first, if it is smaller than the data.
template <class Source>
answer plain_cohen(const Source& source, const plain_weights& weights) {
  const std::size_t k = weights.categories();
  if (k * k >= source.subjects()) return cohen_of_pairs(source, weights);
  std::vector<std::int64_t> table(k * k);
  visit_pairs(source, [&table, k](std::size_t a, std::size_t b, double frequency) {
    table[(a * k) + b] += static_cast<std::int64_t>(frequency);
  });
  return cohen_of_pairs(table_source(table, k), weights);
}

/// What the first pass over many raters leaves.
struct panel_sums {
  struct subject {
    double agreement = 0;
    int ratings = 0;  ///< 0 for a subject who is left out.
  };

  std::vector<subject> subjects;
  std::vector<double> totals;  ///< By category; for Conger, by rater and category.
  double n = 0;
  double mass = 0;         ///< The subjects; for alpha, their ratings.
  double paired_mass = 0;  ///< The part of it from subjects with two ratings or more.
  double agreement = 0;
};

/// Chance agreement, and how far a rating of each kind in `totals` moves a subject's own from it.
struct chance_terms {
  double pe = 0;
  std::vector<double> shifts;
};

chance_terms chance_of(const panel_sums& sums, coefficient kind, const plain_weights& weights);

/// The fewest ratings that a subject needs to be used.
int fewest_ratings(method how, std::size_t raters);

template <class Source>
panel_sums sum_panel(const Source& source, method how, const plain_weights& weights) {
  const std::size_t k = weights.categories();
  const bool conger = how.kind == coefficient::conger;
  const bool alpha = how.kind == coefficient::alpha;
  const int fewest = fewest_ratings(how, source.raters());

  std::vector<panel_sums::subject> subjects(source.subjects());
  std::vector<double> totals(conger ? source.raters() * k : k);
  double n = 0;
  double mass = 0;
  double paired_mass = 0;
  double agreement = 0;
  subject_counts counts(weights);
  for (std::size_t i = 0; i < source.subjects(); ++i) {
    counts.read(source, i);
    const int ratings = counts.total();
    if (ratings < fewest) continue;
    const double frequency = source.frequency(i);
    const double own_mass = alpha ? frequency * ratings : frequency;
    n += frequency;
    mass += own_mass;
    subjects[i].ratings = ratings;
    if (ratings > 1) {
      subjects[i].agreement = counts.agreement();
      paired_mass += own_mass;
      agreement += own_mass * subjects[i].agreement;
    }
    if (conger) {
      source.visit(i, [&](std::size_t rater, std::size_t code, int) {
        totals[(rater * k) + code] += frequency;
      });
    } else {
      const double share = own_mass / ratings;
      for (const auto& [code, count] : counts.entries()) totals[code] += count * share;
    }
  }
  return {std::move(subjects), std::move(totals), n, mass, paired_mass, agreement};
}

/// Any coefficient but Cohen's.
template <class Source>
answer plain_answer(const Source& source, method how, const plain_weights& weights) {
  const bool conger = how.kind == coefficient::conger;
  const bool alpha = how.kind == coefficient::alpha;
  const panel_sums sums = sum_panel(source, how, weights);
  const chance_terms chance = chance_of(sums, how.kind, weights);
  const double po = sums.agreement / sums.paired_mass;
  const double kappa = (po - chance.pe) / (1 - chance.pe);

  const std::size_t rater_stride = conger ? weights.categories() : 0;
  const double paired_scale = sums.mass / sums.paired_mass;
  const double per_mean_ratings = sums.n / sums.mass;
  double squares = 0;
  for (std::size_t i = 0; i < source.subjects(); ++i) {
    const auto [agreement, ratings] = sums.subjects[i];
    if (ratings == 0) continue;
    double shift = 0;
    source.visit(i, [&](std::size_t rater, std::size_t code, int count) {
      shift += count * chance.shifts[(rater * rater_stride) + code];
    });
    if (!conger) shift /= ratings;
    const double observed = ratings > 1 ? paired_scale * (agreement - po) : 0;
    double influence = observed - (2 * (1 - kappa) * shift);
    if (alpha) influence *= ratings * per_mean_ratings;
    squares += source.frequency(i) * influence * influence;
  }
  return {.estimate = alpha ? kappa + ((1 - kappa) / sums.mass) : kappa,
          .se = std::sqrt(squares / (sums.n * (sums.n - 1))) / (1 - chance.pe)};
}

}  // namespace bench
