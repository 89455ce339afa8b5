// How often the 5% tests reject a true hypothesis, and the clustered 95% interval misses.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <interrater/interrater.hpp>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "generator.hpp"
#include "measure.hpp"
#include "population.hpp"
#include "studies.hpp"

namespace simulation {
namespace {

constexpr double level = 0.05;
constexpr double tolerance = 0.01;  ///< A test holds its level if it errs in 4% to 6% of samples.

/// Subjects, or clusters. With even shares, the level must hold at `checked_size`.
constexpr std::array<std::size_t, 4> sizes{20, 50, 200, 1000};
constexpr std::size_t checked_size = 200;

/// Whether the sample misled; nothing if it gave no answer.
using verdict = std::optional<bool>;
using trial = std::function<verdict(const design&, const population&, generator&)>;

verdict rejects(double p) { return std::isnan(p) ? verdict() : p < level; }

struct clustered_sample {
  std::vector<int> ratings;
  std::vector<int> cluster;
};

/// Clusters of 1 to 7 subjects. Each repeats the ratings of the cluster's first half of the time,
/// which makes them alike and leaves the true values as they are.
clustered_sample draw_clusters(const design& plan, const population& from, generator& random) {
  clustered_sample drawn;
  for (std::size_t cluster = 0; cluster < plan.subjects; ++cluster) {
    const std::vector<int> first = draw_sample(from, 1, random);
    const std::size_t size = 1 + random.below(7);
    for (std::size_t i = 0; i < size; ++i) {
      if (i == 0 || random.below(2) == 0) {
        drawn.ratings.insert(drawn.ratings.end(), first.begin(), first.end());
      } else {
        draw_subject(from, random, drawn.ratings);
      }
    }
    drawn.cluster.insert(drawn.cluster.end(), size, static_cast<int>(cluster));
  }
  return drawn;
}

/// Cohen's kappa of the first rater against another.
ir::result<int> against_first(design plan, const std::vector<int>& ratings, std::size_t other) {
  std::vector<int> pairs;
  for (std::size_t row = 0; row < ratings.size(); row += plan.raters) {
    pairs.insert(pairs.end(), {ratings[row], ratings[row + other]});
  }
  plan.raters = 2;
  return measure(plan, pairs, {}, true);
}

verdict null_test(const design& plan, const population& from, generator& random) {
  return rejects(measure(plan, draw_sample(from, plan.subjects, random)).p);
}

verdict paired_test(const design& plan, const population& from, generator& random) {
  const std::vector<int> ratings = draw_sample(from, plan.subjects, random);
  return rejects(
      ir::compare_paired(against_first(plan, ratings, 1), against_first(plan, ratings, 2)).p);
}

verdict independent_test(const design& plan, const population& from, generator& random) {
  const std::vector<int> first = draw_sample(from, plan.subjects, random);
  const std::vector<int> second = draw_sample(from, plan.subjects, random);
  return rejects(ir::compare_independent(measure(plan, first), measure(plan, second)).p);
}

ir::result<int> clustered_result(const design& plan, const population& from, generator& random) {
  const clustered_sample drawn = draw_clusters(plan, from, random);
  return ir::clustered(measure(plan, drawn.ratings, {}, true), drawn.cluster);
}

verdict clustered_test(const design& plan, const population& from, generator& random) {
  return rejects(clustered_result(plan, from, random).p);
}

/// The raters of these designs are alike, so every kappa has the design's value.
verdict misses(const ir::confidence_interval& ci, const design& plan) {
  return plan.kappa < ci.lower || plan.kappa > ci.upper;
}

verdict clustered_interval(const design& plan, const population& from, generator& random) {
  return misses(clustered_result(plan, from, random).ci, plan);
}

verdict clusters_ignored(const design& plan, const population& from, generator& random) {
  return misses(measure(plan, draw_clusters(plan, from, random).ratings).ci, plan);
}

verdict clustered_paired_test(const design& plan, const population& from, generator& random) {
  const clustered_sample drawn = draw_clusters(plan, from, random);
  const auto with = [&](std::size_t other) {
    return ir::clustered(against_first(plan, drawn.ratings, other), drawn.cluster);
  };
  return rejects(ir::compare_paired(with(1), with(2)).p);
}

struct scenario {
  std::string name;
  trial run;
  design plan;
  bool should_hold = true;
};

std::vector<scenario> scenarios() {
  using enum coefficient;
  const auto null_of = [](coefficient statistic, gaps rule, std::size_t raters,
                          std::size_t categories, weighting weights = weighting::none) {
    return scenario{std::string("zero: ") + name_of(statistic) + ", " + std::to_string(raters) +
                        " raters, " + name_of(rule),
                    null_test,
                    {statistic, rule, weights, raters, categories, 0, 0, prevalence::even,
                     rater_model::latent_class, false, true}};
  };
  const design two{.statistic = cohen, .kappa = 0.6};
  const design three{.statistic = cohen, .raters = 3, .kappa = 0.6};
  const design four{.statistic = fleiss, .raters = 4, .kappa = 0.6};
  return {null_of(cohen, gaps::none, 2, 2),
          null_of(conger, gaps::none, 4, 2),
          null_of(fleiss, gaps::none, 4, 2),
          null_of(fleiss, gaps::available, 5, 2),
          null_of(fleiss, gaps::gwet, 3, 2),
          null_of(alpha_nominal, gaps::available, 5, 2),
          null_of(alpha_ordinal, gaps::available, 5, 4, weighting::quadratic),
          {"paired: Cohen", paired_test, three},
          {"independent: Cohen", independent_test, two},
          {"independent: Fleiss, 4 raters", independent_test, four},
          {"clustered test: Cohen", clustered_test, {.statistic = cohen}},
          {"clustered test: Fleiss, 4 raters", clustered_test, {.raters = 4}},
          {"clustered interval: Cohen", clustered_interval, two},
          {"clustered interval: Fleiss, 4 raters", clustered_interval, four},
          {"clustered paired: Cohen", clustered_paired_test, three},
          {"interval that ignores clusters: Cohen", clusters_ignored, two, false}};
}

/// Prints the error rate among the samples that gave an answer, and returns it.
double print_error_rate(const trial& run, const design& plan, std::size_t samples,
                        generator random) {
  const population from = population_of(plan);
  double errors = 0;
  double silent = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    try {
      const verdict misled = run(plan, from, random);
      silent += misled ? 0 : 1;
      errors += misled.value_or(false) ? 1 : 0;
    } catch (const ir::undefined_agreement&) {
      ++silent;
    }
  }
  const auto total = static_cast<double>(samples);
  const double rate = errors / (total - silent);
  std::cout << " | " << percent(rate);
  if (silent >= 0.01 * total) std::cout << " (" << decimal(100 * silent / total, 0) << ")";
  return rate;
}

/// Returns false if the level is not as the scenario expects.
bool print_row(scenario tried, const std::vector<std::size_t>& columns, std::uint64_t stream,
               const settings& chosen) {
  const bool is_even = tried.plan.shares == prevalence::even;
  bool as_expected = true;
  std::cout << "| " << tried.name << " | " << (is_even ? "even" : "rare");
  for (const std::size_t size : columns) {
    tried.plan.subjects = size;
    const double rate = print_error_rate(tried.run, tried.plan, chosen.samples,
                                         {chosen.seed, stream << 32U | size});
    const bool holds = std::abs(rate - level) <= tolerance + noise(level, chosen.samples);
    if (is_even && size == checked_size) as_expected = holds == tried.should_hold;
  }
  std::cout << (as_expected ? " |\n" : " | UNEXPECTED\n");
  return as_expected;
}

}  // namespace

bool study_levels(const settings& chosen) {
  std::vector<std::size_t> columns(sizes.begin(), sizes.end());
  if (chosen.quick) columns = {checked_size};
  std::cout
      << "Errors in % of " << chosen.samples << " samples, seed " << chosen.seed
      << ", by subjects or clusters; in brackets, the % without an answer.\n\n| Test | Shares";
  for (const std::size_t size : columns) std::cout << " | " << size;
  std::cout << " |\n|---|---|";
  for (std::size_t i = 0; i < columns.size(); ++i) std::cout << "--:|";
  std::cout << '\n';

  bool as_expected = true;
  std::uint64_t stream = 0;
  for (scenario& each : scenarios()) {
    as_expected = print_row(each, columns, stream, chosen) && as_expected;
    each.plan.shares = prevalence::rare;
    if (!chosen.quick) print_row(each, columns, stream + 1, chosen);
    stream += 2;
  }
  return as_expected;
}

}  // namespace simulation
