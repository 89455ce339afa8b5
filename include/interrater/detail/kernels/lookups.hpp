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

/// Adds to the sums of `Count` subjects from `at`, which stay in registers.
template <std::size_t Count, class Digit, class Value>
INTERRATER_INLINE inline void add_lookups(const columns<Digit> rows, std::size_t at,
                                          const Value* tables, std::size_t step, bool is_first,
                                          Value* INTERRATER_RESTRICT sums) {
  std::array<Value, Count> own;
  INTERRATER_UNROLL
  for (std::size_t i = 0; i < Count; ++i) own[i] = is_first ? Value{} : sums[at + i];
  for (std::size_t rater = 0; rater < rows.raters; ++rater, tables += step) {
    INTERRATER_UNROLL
    for (std::size_t i = 0; i < Count; ++i) own[i] = own[i] + tables[rows.of(rater)[at + i]];
  }
  INTERRATER_UNROLL
  for (std::size_t i = 0; i < Count; ++i) sums[at + i] = own[i];
}

/// Sets `sums[i]` to the sum of what subject i's ratings have in their raters' tables, which lie
/// `step` apart. It takes a few raters at a time, so that their tables stay in the cache.
template <class Digit, class Value>
INTERRATER_NOINLINE void sum_lookups(const columns<Digit> rows, const Value* tables,
                                     std::size_t step, Value* sums) {
  constexpr std::size_t few = 8;
  for (std::size_t first = 0; first < rows.raters; first += few) {
    const columns<Digit> some{rows.of(first), rows.subjects, (std::min)(few, rows.raters - first),
                              rows.stride};
    std::size_t at = 0;
    for (; at + 8 <= rows.subjects; at += 8) {
      add_lookups<8>(some, at, tables + first * step, step, first == 0, sums);
    }
    for (; at < rows.subjects; ++at) {
      add_lookups<1>(some, at, tables + first * step, step, first == 0, sums);
    }
  }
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
