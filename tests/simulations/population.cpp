#include "population.hpp"

#include <cmath>
#include <cstddef>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

namespace simulation {
namespace {

shares normalised(shares amounts) {
  const double total = std::accumulate(amounts.begin(), amounts.end(), 0.0);
  for (double& amount : amounts) amount /= total;
  return amounts;
}

shares category_shares(const design& plan) {
  shares amounts(plan.categories, 1);
  if (plan.shares == prevalence::rare) {
    amounts.back() = static_cast<double>(plan.categories - 1) * 5 / 95;
  }
  if (plan.shares != prevalence::skewed) return normalised(amounts);
  if (plan.categories == 2) return {0.85, 0.15};
  if (plan.categories == 3) return {0.7, 0.2, 0.1};
  amounts = {0.6, 0.2, 0.1};
  amounts.resize(plan.categories, 0.05);
  return normalised(amounts);
}

/// From 0 for the first of `count` to 1 for the last.
double position(std::size_t index, std::size_t count) {
  return static_cast<double>(index) / static_cast<double>(count - 1);
}

double leaning(const design& plan, std::size_t rater) {
  return plan.biased ? 2 * position(rater, plan.raters) - 1 : 0;
}

/// The point in [low, high] at which `is_too_low` stops being true.
template <class Test>
double bisect(double low, double high, Test is_too_low) {
  for (int step = 0; step < 40; ++step) {
    const double middle = (low + high) / 2;
    (is_too_low(middle) ? low : high) = middle;
  }
  return low;
}

double normal_below(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

std::vector<subject_kind> latent_classes(const design& plan, double skill) {
  const shares overall = category_shares(plan);
  std::vector<subject_kind> kinds;
  for (std::size_t truth = 0; truth < plan.categories; ++truth) {
    kinds.push_back({overall[truth], {}});
    for (std::size_t rater = 0; rater < plan.raters; ++rater) {
      shares own = overall;
      for (std::size_t k = 0; k < own.size(); ++k) {
        own[k] *= std::exp(0.7 * leaning(plan, rater) * position(k, own.size()));
      }
      own = normalised(own);
      for (double& share : own) share *= 1 - skill;
      own[truth] += skill;
      kinds.back().by_rater.push_back(std::move(own));
    }
  }
  return kinds;
}

/// The trait takes 81 values from -4 to 4, with normal weights.
std::vector<subject_kind> thresholded_traits(const design& plan, double loading) {
  shares cuts = category_shares(plan);
  std::partial_sum(cuts.begin(), cuts.end(), cuts.begin());
  for (double& cut : cuts) cut = bisect(-40, 40, [&](double x) { return normal_below(x) < cut; });
  const double noise = std::sqrt(1 - loading * loading);

  std::vector<subject_kind> kinds;
  double total = 0;
  for (int step = -40; step <= 40; ++step) {
    const double trait = step / 10.0;
    kinds.push_back({std::exp(-trait * trait / 2), {}});
    total += kinds.back().share;
    for (std::size_t rater = 0; rater < plan.raters; ++rater) {
      const double seen = loading * trait + 0.2 * leaning(plan, rater);
      shares own(plan.categories, 1);
      for (std::size_t k = 0; k + 1 < own.size(); ++k) {
        own[k] = normal_below((cuts[k] - seen) / noise);
      }
      std::adjacent_difference(own.begin(), own.end(), own.begin());
      kinds.back().by_rater.push_back(std::move(own));
    }
  }
  for (subject_kind& kind : kinds) kind.share /= total;
  return kinds;
}

/// The first index at which the running sum of `share(index)` passes a uniform draw.
template <class Share>
std::size_t draw_index(generator& random, std::size_t count, Share share) {
  double left = random.uniform();
  std::size_t index = 0;
  for (; index + 1 < count && left >= share(index); ++index) left -= share(index);
  return index;
}

}  // namespace

population population_of(const design& plan) {
  const auto with_skill = [&](double skill) {
    return population{plan.model == rater_model::latent_class ? latent_classes(plan, skill)
                                                              : thresholded_traits(plan, skill),
                      std::vector<double>(plan.raters, 1)};
  };
  design yardstick = plan;
  yardstick.statistic = coefficient::conger;
  population found = with_skill(bisect(0, 0.999, [&](double skill) {
    return plan.kappa > 0 && true_value(with_skill(skill), yardstick) < plan.kappa;
  }));
  for (std::size_t rater = 0; rater < plan.raters && plan.rule != gaps::none; ++rater) {
    found.presence[rater] = plan.unequal ? 0.95 - 0.55 * position(rater, plan.raters) : 0.75;
  }
  return found;
}

void draw_subject(const population& from, generator& random, std::vector<int>& ratings) {
  const subject_kind& kind = from.kinds[draw_index(
      random, from.kinds.size(), [&](std::size_t i) { return from.kinds[i].share; })];
  for (std::size_t rater = 0; rater < from.presence.size(); ++rater) {
    const shares& own = kind.by_rater[rater];
    const std::size_t rating =
        draw_index(random, own.size(), [&](std::size_t k) { return own[k]; });
    ratings.push_back(random.uniform() < from.presence[rater] ? static_cast<int>(rating)
                                                              : no_rating);
  }
}

std::vector<int> draw_sample(const population& from, std::size_t subjects, generator& random) {
  std::vector<int> ratings;
  ratings.reserve(subjects * from.presence.size());
  for (std::size_t i = 0; i < subjects; ++i) draw_subject(from, random, ratings);
  return ratings;
}

}  // namespace simulation
