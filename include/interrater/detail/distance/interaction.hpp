#pragma once

// For independent ratings X and Y, the interaction is what is left of the weight w(X, Y) once the
// effects of X alone and of Y alone are taken out: the doubly centred weight. Every test of "no
// agreement" rests on its second and third moments.

#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "interrater/detail/distance/distance_sums.hpp"
#include "interrater/detail/kernels/arithmetic.hpp"

namespace interrater::detail {

/// Holds the mean distances of an independent_pair.
class pairing {
 public:
  /// It lasts until the next call.
  independent_pair operator()(const metric& v, const distribution& x, const distribution& y) {
    const bool alike = x.amounts.data() == y.amounts.data() && v.is_symmetric();
    const std::span<double> against_y(distances_.room(2 * x.size()), x.size());
    const std::span<double> against_x(against_y.data() + (alike ? 0 : x.size()), x.size());
    mean_distances(v, y, against_y);
    if (!alike) mean_distances(v, x, against_x, true);
    return {x, y, against_y, against_x};
  }

 private:
  flat_array<double, 32> distances_;
};

/// Calls `visit(gap, x_below, y_below, both_above)` for each gap between neighbouring categories,
/// with the probabilities of lying below it and above it.
template <class Visit>
void for_each_gap(const metric& v, const independent_pair& pair, Visit visit) {
  const auto& [x, y, against_y, against_x] = pair;
  small_array<double> memory;
  double* const both_above = memory.room(x.size());
  double x_part = 0;
  double y_part = 0;
  for (std::size_t j = x.size(); j-- > 0;) {
    x_part += x.amounts[j];
    y_part += y.amounts[j];
    both_above[j] = x_part / x.total * (y_part / y.total);
  }
  x_part = y_part = 0;
  for (std::size_t j = 1; j < x.size(); ++j) {
    x_part += x.amounts[j - 1];
    y_part += y.amounts[j - 1];
    visit(v(x.categories[j - 1], x.categories[j]), x_part / x.total, y_part / y.total,
          both_above[j]);
  }
}

/// The variance without weights. With proportions p and q, it is the sum of p_k (1 - p_k) q_k (1 -
/// q_k), and of p_k q_k p_l q_l over k != l.
inline double nominal_interaction(const independent_pair* pair) {
  const auto add = [scale = 1 / pair->x.total / pair->y.total, p = pair->x.amounts.data(),
                    q = pair->y.amounts.data(), not_p = pair->against_x.data(),
                    not_q = pair->against_y.data()](std::size_t k, double& sum, double& earlier) {
    const double both = p[k] * q[k] * scale;
    sum += both * (not_p[k] * not_q[k] + 2 * earlier);
    earlier += both;
  };
  double sum = 0;
  double earlier = 0;
  const std::size_t whole = pair->x.size() & ~(double_lanes - 1);
  if (whole > 0) {
    std::array<double, double_lanes> sums{};
    std::array<double, double_lanes> earliers{};
    for (std::size_t at = 0; at < whole; at += double_lanes) {
      for_each_lane<double_lanes>(double_lanes,
                                  [&](std::size_t i) { add(at + i, sums[i], earliers[i]); });
    }
    for (std::size_t i = 0; i < double_lanes; earlier += earliers[i++]) {
      sum += sums[i] + 2 * earlier * earliers[i];
    }
  }
  for (std::size_t k = whole; k < pair->x.size(); ++k) add(k, sum, earlier);
  return sum;
}

inline double interaction_variance(const metric& v, const independent_pair& pair) {
  const distribution& x = pair.x;
  const distribution& y = pair.y;
  double sum = 0;
  double earlier = 0;
  if (v.shape() == metric::form::nominal) return vectorised<nominal_interaction>(&pair);
  if (v.shape() == metric::form::absolute) {
    // |X - Y| is the sum of the gaps that separate them, and the indicators of lying below gaps t
    // <= u have the covariance P(below t) P(above u).
    for_each_gap(v, pair, [&](double gap, double x_below, double y_below, double both_above) {
      const double both_below = gap * x_below * y_below;
      sum += gap * both_above * (both_below + 2 * earlier);
      earlier += both_below;
    });
    return 4 * sum;
  }
  if (v.shape() == metric::form::squared) {
    const auto score = [&](std::size_t j) { return v.score(x.categories[j]); };
    return 4 * (x.variance(score) * v.unit()) * (y.variance(score) * v.unit());
  }
  return v.pairs().interaction_variance(pair);
}

inline double interaction_third_moment(const metric& v, const independent_pair& pair) {
  const distribution& x = pair.x;
  const distribution& y = pair.y;
  const auto cube = [](double value) { return value * value * value; };
  double sum = 0;
  if (v.shape() == metric::form::nominal) {
    // The third moments of a rating's indicators are p_k (1 - p_k) (1 - 2 p_k) for one category,
    // -p_k (1 - 2 p_k) p_l for k twice and l once, and 2 p_k p_l p_m for three.
    double ones = 0;     // Over the earlier categories: the sum of p q,
    double doubled = 0;  // of p q (1 - 2 p) (1 - 2 q),
    double twos = 0;     // and of the products of p q over their pairs.
    for (std::size_t j = 0; j < x.size(); ++j) {
      const double p = x.amounts[j] * (1 / x.total);
      const double q = y.amounts[j] * (1 / y.total);
      const double twice = p * q * (pair.against_x[j] - p) * (pair.against_y[j] - q);
      sum += twice * (pair.against_x[j] * pair.against_y[j] + 3 * ones) +
             p * q * (3 * doubled + 24 * twos);
      twos += p * q * ones;
      ones += p * q;
      doubled += twice;
    }
    return sum;
  }
  if (v.shape() == metric::form::absolute) {
    // For gaps t <= u <= w it is P(below t) (1 - 2 P(below u)) P(above w).
    double lows = 0;   // Over the earlier gaps: the sum of the first factor,
    double pairs = 0;  // and of the first two, as often as they can be ordered.
    for_each_gap(v, pair, [&](double gap, double x_below, double y_below, double both_above) {
      const double low = gap * x_below * y_below;
      const double middle = gap * (1 - 2 * x_below) * (1 - 2 * y_below);
      sum += gap * both_above * (pairs + middle * (3 * lows + low));
      pairs += middle * (6 * lows + 3 * low);
      lows += low;
    });
    return 8 * sum;
  }
  if (v.shape() == metric::form::squared) {
    const auto third = [&](const distribution& of) {
      const auto score = [&](std::size_t j) {
        return v.score(of.categories[j]) - v.score(of.categories[0]);
      };
      const double centre = of.mean(score);
      return of.mean(
          [&](std::size_t j) { return cube((score(j) - centre) * std::sqrt(2 * v.unit())); });
    };
    return third(x) * third(y);
  }
  return v.pairs().interaction_third_moment(pair);
}

}  // namespace interrater::detail
