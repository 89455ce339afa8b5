#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "interrater/detail/sums/subject_source.hpp"

namespace interrater::detail {

/// Mid-ranks come from the sample, so a subject also moves ordinal alpha by moving the ranks. This
/// is the variance of the influences with that, over their variance with the ranks held fixed; at
/// least 1.
///
/// A rating x raises the mid-rank of category k by 1 if x < k, and by 1/2 if x = k. So its
/// influence through the ranks is the sum of alpha's derivatives by the scores above x, and half
/// its own.
inline double rank_effect(const subject_source<count_entry>& subjects, const totals& sums,
                          const metric& v, double observed, double chance) {
  const distribution all = sums.shares.of(0);
  const double centre = all.mean([&](std::size_t k) { return v.score(k); });
  const double ratio = observed / chance;

  // N / (4 unit) times the derivatives of ratio De - Do.
  flat_array<double> pulls;
  for (std::size_t k = 0; k < all.size(); ++k) {
    pulls.push_back(ratio * all.amounts[k] * (v.score(k) - centre));
  }
  const auto mean_score = [&](std::span<const count_entry> ratings, double m) {
    double sum = 0;
    for (const count_entry& each : ratings) sum += each.count * v.score(each.category);
    return sum / m;
  };
  subjects.for_each([&](std::span<const count_entry> ratings, double frequency) {
    const double m = rating_count(ratings);
    const double mean = mean_score(ratings, m);
    const double weight = frequency * m / (m - 1);
    for (const count_entry& each : ratings) {
      pulls[each.category] -= weight * each.count * (v.score(each.category) - mean);
    }
  });

  // Scores are ranks times a factor, and lie between 0 and twice their centre.
  const double scale = 4 * v.unit() * 2 * centre / sums.mass;
  double above = 0;
  for (std::size_t k = all.size(); k-- > 0;) {
    const double own = std::exchange(pulls[k], scale * (above + pulls[k] / 2));
    above += own;
  }
  const double mean_pull = all.mean_of(pulls.span());

  double fixed = 0;
  double moving = 0;
  subjects.for_each([&](std::span<const count_entry> ratings, double frequency) {
    const double m = rating_count(ratings);
    const double mean = mean_score(ratings, m);
    double influence = m * observed;
    double through_ranks = 0;
    for (const count_entry& each : ratings) {
      influence +=
          each.count * (ratio * sums.shares.gradient()[each.category] -
                        2 * v.unit() * m / (m - 1) * square(v.score(each.category) - mean));
      through_ranks += each.count * (pulls[each.category] - mean_pull);
    }
    fixed += frequency * square(influence);
    moving += frequency * square(influence + through_ranks);
  });
  // Where the subjects are all alike, both are only rounding.
  return fixed > 1e-20 * sums.mass * square(observed) && moving > fixed ? moving / fixed : 1;
}

}  // namespace interrater::detail
