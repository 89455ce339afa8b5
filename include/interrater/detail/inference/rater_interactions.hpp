#pragma once

// The moments of the interaction, over pairs of raters.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "interrater/detail/coefficients/margins.hpp"
#include "interrater/detail/distance/interaction.hpp"

namespace interrater::detail {

/// Any two raters' margins, as independent ratings.
class rater_pairs {
 public:
  rater_pairs(const metric& v, const margins& shares) : v_(&v), shares_(&shares) {
    if (!shares.is_dense()) return;
    distances_.extend(shares.totals().size());
    for (std::size_t rater = 0; rater < shares.groups(); ++rater) {
      // Only two raters can have asymmetric weights, and then the first has the rows.
      if (shares.of(rater).total > 0) {
        mean_distances(v, shares.of(rater), distances_of(rater), rater == 0);
      }
    }
  }

  /// Each category's mean distance from a rater's ratings. The margins must be dense.
  [[nodiscard]] std::span<double> distances_of(std::size_t rater) const {
    return distances_.span().subspan(shares_->begin(rater), shares_->categories());
  }

  /// Those of all raters, by slot.
  [[nodiscard]] std::span<const double> all_distances() const { return distances_.span(); }

  /// It lasts until the next call.
  independent_pair operator()(std::size_t first, std::size_t second) {
    const distribution x = shares_->of(first);
    const distribution y = shares_->of(second);
    if (shares_->is_dense()) return {x, y, distances_of(second), distances_of(first)};
    // Both over the categories that either of them uses.
    const std::size_t most = x.size() + y.size();
    code_t* const categories = categories_.room(most);
    double* const amounts = distances_.room(2 * most);
    std::size_t size = 0;
    for (std::size_t i = 0, j = 0; i < x.size() || j < y.size(); ++size) {
      const code_t in_x = i < x.size() ? x.categories[i] : absent;
      const code_t in_y = j < y.size() ? y.categories[j] : absent;
      categories[size] = (std::min)(in_x, in_y);
      amounts[size] = in_x <= in_y ? x.amounts[i++] : 0;
      amounts[most + size] = in_y <= in_x ? y.amounts[j++] : 0;
    }
    return pairing_(*v_, {{categories, size}, {amounts, size}, x.total},
                    {{categories, size}, {amounts + most, size}, y.total});
  }

 private:
  const metric* v_;
  const margins* shares_;
  flat_array<double, 32> distances_;
  flat_array<code_t> categories_;
  pairing pairing_;
};

/// With C a rater's covariance matrix of category indicators, a pair's interaction variance is
/// trace(V C_g V C_h). So that of all pairs at once is trace(V S V S), S the sum of the C, less
/// each rater's pairing with themselves. Empty if one rater so outweighs the rest that this loses
/// the digits.
inline std::optional<double> interactions_from_covariance(const metric& v, const margins& shares,
                                                          rater_pairs& pairs,
                                                          std::span<const code_t> raters) {
  const std::size_t size = shares.categories();
  flat_array<double> sum(size * size);
  double with_self = 0;
  for (const code_t rater : raters) {
    const distribution own = shares.of(rater);
    with_self += interaction_variance(v, pairs(rater, rater));
    const double scale = 1 / square(own.total);
    for (std::size_t i = 0; i < own.size(); ++i) {
      for (std::size_t j = 0; j < own.size(); ++j) {
        const double product = i == j ? 0 : own.amounts[i] * own.amounts[j] * scale;
        sum[own.categories[i] * size + own.categories[j]] -= product;
        sum[own.categories[i] * (size + 1)] += product;
      }
    }
  }
  flat_array<double> weighted(size * size);
  for (std::size_t k = 0; k < size; ++k) {
    for (std::size_t via = 0; via < size; ++via) {
      const double distance = v(k, via);
      for (std::size_t l = 0; l < size; ++l) {
        weighted[k * size + l] += distance * sum[via * size + l];
      }
    }
  }
  double trace = 0;
  for (std::size_t k = 0; k < size; ++k) {
    for (std::size_t l = 0; l < size; ++l) trace += weighted[k * size + l] * weighted[l * size + k];
  }
  if (trace - with_self <= 1e-4 * trace) return std::nullopt;
  return (trace - with_self) / 2;
}

/// Sums over the pairs of raters who all rated the same subjects.
class panel_interactions {
 public:
  panel_interactions(const metric& v, const margins& shares)
      : v_(&v), shares_(&shares), pairs_(v, shares) {
    for (code_t rater = 0; rater < shares.groups(); ++rater) {
      const distribution own = shares.of(rater);
      // A constant rater interacts with nobody.
      if (own.total == 0 || own.amounts[own.first_used()] == own.total) continue;
      varying_.push_back(rater);
      steps_ += v.steps(own.size());
    }
    steps_ *= static_cast<double>(varying_.size());
  }

  double variance() {
    const auto raters = static_cast<double>(varying_.size());
    const auto categories = static_cast<double>(shares_->categories());
    const double at_once = (raters + categories) * square(categories);
    if (raters > 8 && at_once < (std::min)(steps_, max_steps)) {
      if (const std::optional<double> sum =
              interactions_from_covariance(*v_, *shares_, pairs_, varying_.span())) {
        return *sum;
      }
    }
    check_work(steps_, "Conger's test with so many raters and categories",
               "use fleiss_kappa or krippendorff_alpha");
    return sum_by_pairs(interaction_variance);
  }

  /// It is 0 past a limit on the work, where there are so many pairs that their sum is near normal.
  double third_moment() { return steps_ <= 1e9 ? sum_by_pairs(interaction_third_moment) : 0; }

 private:
  double sum_by_pairs(double (*moment)(const metric&, const independent_pair&)) {
    double sum = 0;
    for (std::size_t h = 1; h < varying_.size(); ++h) {
      for (std::size_t g = 0; g < h; ++g) sum += moment(*v_, pairs_(varying_[g], varying_[h]));
    }
    return sum;
  }

  const metric* v_;
  const margins* shares_;
  rater_pairs pairs_;
  small_array<code_t> varying_;
  double steps_ = 0;
};

}  // namespace interrater::detail
