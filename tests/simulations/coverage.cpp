#include "coverage.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <interrater/interrater.hpp>
#include <vector>

#include "generator.hpp"
#include "measure.hpp"
#include "population.hpp"

namespace simulation {
namespace {

/// Cohen's kappa uses complete pairs only, and alpha never counts a single rating.
std::vector<design> coefficients_and_rules() {
  using enum coefficient;
  std::vector<design> cells{{cohen}};
  for (const coefficient statistic : {fleiss, conger, gwet_ac, brennan_prediger}) {
    for (const gaps rule : {gaps::none, gaps::available, gaps::gwet}) {
      cells.push_back({statistic, rule});
    }
  }
  for (const gaps rule : {gaps::none, gaps::available}) {
    cells.push_back({alpha_nominal, rule, weighting::none});
  }
  for (const coefficient statistic : {alpha_ordinal, alpha_interval}) {
    for (const gaps rule : {gaps::none, gaps::available}) {
      cells.push_back({statistic, rule, weighting::quadratic});
    }
  }
  return cells;
}

/// Sample sizes take turns. Every other factor is drawn, so a fresh seed brings fresh designs.
design draw_design(design plan, std::size_t turn, generator& random) {
  using enum weighting;
  const bool has_level =
      plan.statistic == coefficient::alpha_nominal || plan.weights != weighting::none;
  if (!has_level) plan.weights = random.one_of(std::array{none, none, linear, quadratic});
  plan.raters = plan.statistic == coefficient::cohen ? 2 : 2 + random.below(5);
  plan.categories = 2 + random.below(4);
  plan.subjects = sample_sizes[turn % sample_sizes.size()];
  plan.kappa = random.one_of(std::array{0.0, 0.2, 0.4, 0.6, 0.8, 0.9});
  plan.shares = random.one_of(std::array{prevalence::even, prevalence::skewed});
  plan.model = random.one_of(std::array{rater_model::latent_class, rater_model::thresholds});
  plan.biased = random.below(2) == 0;
  plan.unequal = random.below(2) == 0;
  return plan;
}

std::vector<ir::interval_method> methods_for(const settings& chosen, std::uint64_t seed) {
  if (chosen.replicates == 0) return {ir::wald{}, ir::score{}};
  return {ir::wald{}, ir::score{}, ir::percentile{chosen.replicates, seed},
          ir::bca{chosen.replicates, seed}};
}

void record(const ir::confidence_interval& ci, double truth, performance& sums) {
  constexpr double rounding = 1e-12;
  if (std::isnan(ci.lower) || std::isnan(ci.upper)) {
    ++sums.refused;
    return;
  }
  sums.width += ci.upper - ci.lower;
  if (ci.upper < truth - rounding) {
    ++sums.too_low;
  } else if (ci.lower <= truth + rounding) {
    ++sums.coverage;
  }
}

outcome run_design(const design& plan, const settings& chosen, generator& random) {
  const population subjects = population_of(plan);
  outcome found{plan, true_value(subjects, plan)};
  found.methods.resize(methods_for(chosen, 0).size());
  for (std::size_t sample = 0; sample < chosen.samples; ++sample) {
    const std::vector<int> ratings = draw_sample(subjects, plan.subjects, random);
    const std::vector<ir::interval_method> methods = methods_for(chosen, sample);
    for (std::size_t i = 0; i < methods.size(); ++i) {
      try {
        record(measure(plan, ratings, methods[i]).ci, found.truth, found.methods[i]);
      } catch (const ir::undefined_agreement&) {
        ++found.undefined;
        break;
      } catch (const ir::invalid_input&) {
        ++found.methods[i].refused;
      }
    }
  }
  const double defined = static_cast<double>(chosen.samples) - found.undefined;
  for (performance& own : found.methods) {
    own = {own.coverage / defined, own.too_low / defined, own.refused / defined,
           own.width / (defined - own.refused)};
  }
  found.undefined /= static_cast<double>(chosen.samples);
  return found;
}

}  // namespace

std::vector<outcome> simulate_coverage(const settings& chosen) {
  std::vector<outcome> outcomes;
  std::uint64_t cell = 0;
  for (const design& fixed : coefficients_and_rules()) {
    for (std::size_t i = 0; i < chosen.designs; ++i) {
      generator random(chosen.seed, cell << 32U | i);
      outcomes.push_back(run_design(draw_design(fixed, cell + i, random), chosen, random));
    }
    ++cell;
  }
  return outcomes;
}

}  // namespace simulation
