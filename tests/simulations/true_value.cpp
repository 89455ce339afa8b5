// Population values, by summing over the kinds of subject and the sets of raters who are present.

#include <bit>
#include <cmath>
#include <cstddef>
#include <vector>

#include "population.hpp"

namespace simulation {
namespace {

bool is_alpha(coefficient statistic) {
  return statistic == coefficient::alpha_nominal || statistic == coefficient::alpha_ordinal ||
         statistic == coefficient::alpha_interval;
}

/// How much each rater counts towards the pooled shares, and each ordered pair towards Do.
struct rater_weights {
  std::vector<double> single;
  std::vector<std::vector<double>> pair;
};

rater_weights weigh_raters(const population& of, const design& plan) {
  const std::size_t raters = plan.raters;
  rater_weights found{shares(raters), std::vector<shares>(raters, shares(raters))};
  for (unsigned set = 1; set < 1U << raters; ++set) {
    const auto has = [&](std::size_t rater) { return (set >> rater & 1U) != 0; };
    const double m = std::popcount(set);
    if (m < 2 && plan.rule != gaps::gwet) continue;
    double weight = is_alpha(plan.statistic) ? m : 1;
    for (std::size_t g = 0; g < raters; ++g) weight *= has(g) ? of.presence[g] : 1 - of.presence[g];
    for (std::size_t g = 0; g < raters; ++g) {
      if (has(g)) found.single[g] += weight / m;
      for (std::size_t h = 0; h < raters; ++h) {
        if (g != h && has(g) && has(h)) found.pair[g][h] += weight / (m * (m - 1));
      }
    }
  }
  return found;
}

/// The shares of a rating by a rater who is drawn with these weights.
shares pooled_shares(const population& of, const std::vector<double>& weights) {
  shares pooled(of.kinds[0].by_rater[0].size());
  double total = 0;
  for (std::size_t g = 0; g < weights.size(); ++g) {
    total += weights[g];
    for (const subject_kind& kind : of.kinds) {
      for (std::size_t k = 0; k < pooled.size(); ++k) {
        pooled[k] += weights[g] * kind.share * kind.by_rater[g][k];
      }
    }
  }
  for (double& share : pooled) share /= total;
  return pooled;
}

shares own_shares(const population& of, std::size_t rater) {
  std::vector<double> only(of.presence.size());
  only[rater] = 1;
  return pooled_shares(of, only);
}

/// The mean disagreement of independent ratings.
class mean_disagreement {
 public:
  mean_disagreement(const design& plan, const shares& pooled) : weights_(plan.weights) {
    const auto last = static_cast<double>(pooled.size() - 1);
    double below = 0;
    for (std::size_t k = 0; k < pooled.size(); below += pooled[k++]) {
      scores_.push_back(plan.statistic == coefficient::alpha_ordinal
                            ? below + pooled[k] / 2
                            : static_cast<double>(k) / last);
    }
  }

  double operator()(const shares& x, const shares& y) const {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
      for (std::size_t l = 0; l < y.size(); ++l) sum += k == l ? 0 : x[k] * y[l] * between(k, l);
    }
    return sum;
  }

 private:
  double between(std::size_t k, std::size_t l) const {
    const double distance = std::abs(scores_[k] - scores_[l]);
    if (weights_ == weighting::none) return 1;
    return weights_ == weighting::linear ? distance : distance * distance;
  }

  weighting weights_;
  std::vector<double> scores_;
};

/// The weighted mean of `value(g, h)` over the pairs of raters.
template <class Weight, class Value>
double mean_over_pairs(std::size_t raters, Weight weight, Value value) {
  double sum = 0;
  double total = 0;
  for (std::size_t g = 0; g < raters; ++g) {
    for (std::size_t h = 0; h < g; ++h) {
      sum += weight(g, h) * value(g, h);
      total += weight(g, h);
    }
  }
  return sum / total;
}

double chance_disagreement(const population& of, const design& plan, const shares& pooled,
                           const mean_disagreement& v) {
  const auto q = static_cast<double>(plan.categories);
  const shares even(plan.categories, 1 / q);
  if (plan.statistic == coefficient::brennan_prediger) return v(even, even);
  if (plan.statistic == coefficient::gwet_ac) {
    double spread = 0;
    for (const double p : pooled) spread += p * (1 - p);
    return 1 - (1 - v(even, even)) * q / (q - 1) * spread;
  }
  if (plan.statistic == coefficient::cohen || plan.statistic == coefficient::conger) {
    return mean_over_pairs(
        plan.raters, [](std::size_t, std::size_t) { return 1.0; },
        [&](std::size_t g, std::size_t h) { return v(own_shares(of, g), own_shares(of, h)); });
  }
  return v(pooled, pooled);
}

}  // namespace

double true_value(const population& of, const design& plan) {
  const rater_weights weights = weigh_raters(of, plan);
  const shares pooled = pooled_shares(of, weights.single);
  const mean_disagreement v(plan, pooled);
  const double observed = mean_over_pairs(
      plan.raters, [&](std::size_t g, std::size_t h) { return weights.pair[g][h]; },
      [&](std::size_t g, std::size_t h) {
        double sum = 0;
        for (const subject_kind& kind : of.kinds) {
          sum += kind.share * v(kind.by_rater[g], kind.by_rater[h]);
        }
        return sum;
      });
  return 1 - observed / chance_disagreement(of, plan, pooled, v);
}

}  // namespace simulation
