#pragma once

// The innermost loops of a dense table.

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

#include "interrater/detail/encoding/block.hpp"
#include "interrater/detail/support/compiler.hpp"

namespace interrater::detail {

/// Reads the digits at each position of the `places` as one number, by Horner's rule.
template <class Digit, class Cell>
void number_cells(std::span<const Digit* const> places, std::size_t count, Cell radix,
                  Cell* INTERRATER_RESTRICT cells) {
  const std::size_t padded = round_up_to_lanes(count);
  const auto two_digits = [=](const Digit* high, const Digit* low, std::size_t i) {
    return static_cast<Cell>(high[i] * radix + low[i]);
  };
  std::size_t next = 2 - places.size() % 2;
  const Digit* high = places[0];
  const Digit* low = places[next - 1];
  if (next == 1) {
    for (std::size_t i = 0; i < padded; ++i) cells[i] = low[i];
  } else {
    for (std::size_t i = 0; i < padded; ++i) cells[i] = two_digits(high, low, i);
  }
  const auto radix_squared = static_cast<Cell>(radix * radix);
  for (; next < places.size(); next += 2) {
    high = places[next];
    low = places[next + 1];
    for (std::size_t i = 0; i < padded; ++i) {
      cells[i] = static_cast<Cell>(cells[i] * unsigned{radix_squared} + two_digits(high, low, i));
    }
  }
}

/// The same for two places, except that equal digits are numbered from the end of the table.
template <class Digit, class Cell>
void number_pairs(const Digit* high, const Digit* low, std::size_t count, Cell radix,
                  Cell* INTERRATER_RESTRICT cells) {
  const std::size_t padded = round_up_to_lanes(count);
  for (std::size_t i = 0; i < padded; ++i) {
    const Cell row = Cell{high[i]} == Cell{low[i]} ? radix : Cell{high[i]};
    cells[i] = static_cast<Cell>(row * unsigned{radix} + low[i]);
  }
}

/// Adds to each of the cells its frequency, or 1 if `frequencies` is null.
template <class Cell, class Counter>
// NOLINTNEXTLINE(readability-non-const-parameter): it misses the writes through `table`.
void count_cells(const Cell* cells, std::size_t count, const code_t* frequencies, Counter* table) {
  if (frequencies != nullptr) {
    INTERRATER_UNROLL
    for (std::size_t i = 0; i < count; ++i) table[cells[i]] += frequencies[i];
  } else {
    INTERRATER_UNROLL
    for (std::size_t i = 0; i < count; ++i) ++table[cells[i]];
  }
}

inline std::uint32_t sum_counts(const std::uint32_t* counts, std::size_t size) {
  const std::size_t whole = round_down_to_lanes(size);
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < whole; ++i) sum += counts[i];
  return std::accumulate(counts + whole, counts + size, sum);
}

/// Adds one table of counters to another.
template <class Counter>
void add_each(std::span<Counter> more, Counter* sums) {
  for (std::size_t i = 0; i < more.size(); ++i) sums[i] += more[i];
}

/// How many of two raters' binary digits are 1: the first's, the second's, and both at once.
/// `count` is a multiple of `lanes`, at most 255 times that.
inline std::array<unsigned, 3> count_ones(const std::uint8_t* INTERRATER_RESTRICT first,
                                          const std::uint8_t* INTERRATER_RESTRICT second,
                                          std::size_t count) {
  std::array<std::array<std::uint8_t, lanes>, 3> partial{};
  for (std::size_t at = 0; at < count; at += lanes) {
    for (std::size_t i = 0; i < lanes; ++i) {
      partial[0][i] = static_cast<std::uint8_t>(partial[0][i] + first[at + i]);
      partial[1][i] = static_cast<std::uint8_t>(partial[1][i] + second[at + i]);
      partial[2][i] = static_cast<std::uint8_t>(partial[2][i] + (first[at + i] & second[at + i]));
    }
  }
  std::array<unsigned, 3> ones{};
  for (std::size_t which = 0; which < ones.size(); ++which) {
    for (std::size_t i = 0; i < lanes; ++i) ones[which] += partial[which][i];
  }
  return ones;
}

}  // namespace interrater::detail
