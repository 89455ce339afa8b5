#pragma once

// Sums over a subject's ratings of what their digits have in a table.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "interrater/detail/kernels/slices.hpp"

namespace interrater::detail {

/// Two numbers that one load and one addition serve.
struct alignas(16) double_pair {
  double first, second;

  friend double_pair operator+(double_pair a, double_pair b) {
    return {a.first + b.first, a.second + b.second};
  }
};

template <std::size_t Columns, class Digit, class Value>
INTERRATER_INLINE inline void add_lookups(const columns<Digit> rows, std::size_t first,
                                          const Value* tables, std::size_t step,
                                          Value* INTERRATER_RESTRICT sums) {
  for (std::size_t i = 0; i < rows.subjects; ++i) {
    Value sum = sums[i];
    INTERRATER_UNROLL
    for (std::size_t rater = first; rater < first + Columns; ++rater) {
      sum = sum + tables[rater * step + rows.of(rater)[i]];
    }
    sums[i] = sum;
  }
}

/// Sets `sums[i]` to the sum of what subject i's ratings have in their raters' tables, which lie
/// `step` apart.
template <class Digit, class Value>
INTERRATER_NOINLINE void sum_lookups(const columns<Digit> rows, const Value* tables,
                                     std::size_t step, Value* sums) {
  std::fill_n(sums, rows.subjects, Value{});
  std::size_t rater = 0;
  for (; rater + 3 == rows.raters || rater + 5 <= rows.raters; rater += 3) {
    add_lookups<3>(rows, rater, tables, step, sums);
  }
  for (; rater + 2 <= rows.raters; rater += 2) add_lookups<2>(rows, rater, tables, step, sums);
  if (rater < rows.raters) add_lookups<1>(rows, rater, tables, step, sums);
}

/// The same with one table for all raters, from a slice's `counts` of the digits from `first` up to
/// `end`.
inline void combine_counts(const code_t* INTERRATER_RESTRICT counts,
                           const double* INTERRATER_RESTRICT table, std::size_t first,
                           std::size_t end, std::size_t subjects,
                           double* INTERRATER_RESTRICT sums) {
  for (std::size_t at = 0; at < subjects; at += double_lanes) {
    const auto term = [=](std::size_t digit, std::size_t i) {
      return table[digit] * static_cast<std::int32_t>(counts[digit * slice_length + at + i]);
    };
    std::array<double, double_lanes> sum;
    for_each_lane<double_lanes>(double_lanes, [&](std::size_t i) { sum[i] = term(first, i); });
    for (std::size_t digit = first + 1; digit < end; ++digit) {
      for_each_lane<double_lanes>(double_lanes, [&](std::size_t i) { sum[i] += term(digit, i); });
    }
    for_each_lane<double_lanes>(double_lanes, [&](std::size_t i) { sums[at + i] = sum[i]; });
  }
}

}  // namespace interrater::detail
