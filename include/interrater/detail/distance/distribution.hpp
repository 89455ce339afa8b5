#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "interrater/detail/support/numbers.hpp"

namespace interrater::detail {

/// Amounts, in any unit, in some categories. The categories ascend.
struct distribution {
  std::span<const code_t> categories;
  std::span<const double> amounts;
  double total = 0;

  [[nodiscard]] std::size_t size() const { return categories.size(); }

  /// The mean of `value(j)` over the positions j.
  template <class Value>
  [[nodiscard]] double mean(Value value) const {
    // Partial sums keep the rounding error small with a million categories.
    constexpr std::size_t part = 1024;
    double sum = 0;
    for (std::size_t begin = 0; begin < size(); begin += part) {
      double partial = 0;
      for (std::size_t j = begin; j < (std::min)(size(), begin + part); ++j) {
        partial += amounts[j] * value(j);
      }
      sum += partial;
    }
    return sum / total;
  }

  [[nodiscard]] double mean_of(std::span<const double> values) const {
    return mean([&](std::size_t j) { return values[j]; });
  }

  template <class Value>
  [[nodiscard]] double variance(Value value) const {
    // Measured from a value that occurs, so that a constant has a variance of exactly 0.
    const double origin = value(first_used());
    const double centre = mean([&](std::size_t j) { return value(j) - origin; });
    return mean([&](std::size_t j) { return square(value(j) - origin - centre); });
  }

  [[nodiscard]] std::size_t first_used() const {
    std::size_t j = 0;
    while (j + 1 < size() && amounts[j] == 0) ++j;
    return j;
  }
};

/// Two independent ratings, over one list of categories.
struct independent_pair {
  distribution x, y;
  std::span<const double> against_y;  ///< The mean of v(k, Y) for each category k.
  std::span<const double> against_x;  ///< The mean of v(X, k).
};

}  // namespace interrater::detail
