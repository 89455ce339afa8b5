#pragma once

// The innermost loops of dense counting. They are plain loops in the form that compilers vectorise
// at -O2, to be run through `vectorised`.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "interrater/core/compiler.hpp"

namespace interrater::detail {

/// Appends the digits `high[i]` and `low[i]` to each cell number, by Horner's rule. `shift` is the
/// square of `radix`, or 0 to start afresh. Goes on to the next multiple of `lanes`.
inline void append_digits(std::uint16_t* INTERRATER_RESTRICT cells, std::size_t count,
                          std::uint16_t shift, const std::uint8_t* INTERRATER_RESTRICT high,
                          std::uint16_t radix, const std::uint8_t* INTERRATER_RESTRICT low) {
  const std::size_t padded = round_up_to_lanes(count);
  for (std::size_t i = 0; i < padded; ++i) {
    cells[i] =
        static_cast<std::uint16_t>(unsigned{cells[i]} * shift + unsigned{high[i]} * radix + low[i]);
  }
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

/// Sets `ends[i]` to 1 where `cells[i + 1]` differs from `cells[i]`, else to 0.
inline void mark_run_ends(const std::uint16_t* INTERRATER_RESTRICT cells, std::size_t count,
                          std::uint8_t* INTERRATER_RESTRICT ends) {
  const std::size_t padded = round_up_to_lanes(count);
  for (std::size_t i = 0; i < padded; ++i) ends[i] = cells[i] != cells[i + 1] ? 1 : 0;
}

/// Packs 64 flags, each 0 or 1, into one bit each.
inline std::uint64_t pack_flags(const std::uint8_t* flags) {
  // The product gathers the low bit of each of eight bytes in its top byte.
  constexpr std::uint64_t gather =
      std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
  const auto eight = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, flags + at, sizeof word);
    return word * gather >> 56U << at;
  };
  return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) |
         eight(56);
}

/// Counts `cells` with one addition for each run. `ends` comes from mark_run_ends, and is zero from
/// `count` up to the next multiple of 64.
inline void count_runs(const std::uint16_t* cells, const std::uint8_t* ends, std::size_t count,
                       std::uint32_t* table) {
  std::size_t begin = 0;
  for (std::size_t at = 0; at < count; at += 64) {
    for (std::uint64_t bits = pack_flags(ends + at); bits != 0; bits &= bits - 1) {
      const std::size_t end = at + static_cast<std::size_t>(std::countr_zero(bits)) + 1;
      table[cells[end - 1]] += static_cast<std::uint32_t>(end - begin);
      begin = end;
    }
  }
  table[cells[count - 1]] += static_cast<std::uint32_t>(count - begin);
}

/// Counts every `stride`-th of the cells.
inline void count_cells(const std::uint16_t* cells, std::size_t count, std::size_t stride,
                        std::uint32_t* table) {
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    ++table[cells[i * stride]];
    ++table[cells[(i + 1) * stride]];
    ++table[cells[(i + 2) * stride]];
    ++table[cells[(i + 3) * stride]];
  }
  for (; i < count; ++i) ++table[cells[i * stride]];
}

}  // namespace interrater::detail
