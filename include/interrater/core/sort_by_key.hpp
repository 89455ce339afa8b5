#pragma once

// Sorting without comparisons that branch: on random keys a mispredicted branch costs more than
// the work it would save.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "interrater/core/compiler.hpp"
#include "interrater/core/flat_array.hpp"
#include "interrater/core/numbers.hpp"

namespace interrater::detail {

/// The position of something, under the number to sort it by.
struct keyed {
  std::uint64_t key;
  code_t position;
};

inline constexpr std::size_t few_keys = 32;

/// Puts each of at most `few_keys` items where the number of smaller keys says.
inline void place_by_rank(std::span<const keyed> items, keyed* sorted) {
  std::uint64_t taken = 0;  // Equal keys take the next free place.
  for (const keyed& item : items) {
    std::size_t rank = 0;
    for (const keyed& other : items) rank += other.key < item.key ? 1U : 0U;
    rank += static_cast<std::size_t>(std::countr_one(taken >> rank));
    taken |= std::uint64_t{1} << rank;
    sorted[rank] = item;
  }
}

/// A radix sort from the highest bits that vary. The result is in `items`, or in `spare` if
/// `to_spare`.
// NOLINTNEXTLINE(misc-no-recursion): each level uses up bits of the key.
INTERRATER_NOINLINE inline void radix_sort(std::span<keyed> items, keyed* spare, bool to_spare) {
  std::uint64_t varying = 0;
  bool sorted = true;
  for (std::size_t i = 1; i < items.size(); ++i) {
    varying |= items[i].key ^ items[0].key;
    sorted &= items[i - 1].key <= items[i].key;
  }
  if (sorted) {
    if (to_spare) std::copy(items.begin(), items.end(), spare);
    return;
  }
  if (items.size() <= few_keys) {
    place_by_rank(items, spare);
    if (!to_spare) std::copy_n(spare, items.size(), items.begin());
    return;
  }

  // Enough buckets to leave about eight items in each, while their ends stay in the cache.
  constexpr int max_bits = 9;
  const int bits = (std::min)(bits_in(items.size() / 8), max_bits);
  const int shift = (std::max)(bits_in(varying) - bits, 0);
  const std::size_t buckets = std::size_t{1} << bits;
  const auto bucket = [=](const keyed& item) {
    return static_cast<std::size_t>(item.key >> shift) & (buckets - 1);
  };
  std::array<code_t, (1U << max_bits) + 1> ends;
  std::fill_n(ends.begin(), buckets + 1, 0);
  for (const keyed& item : items) ++ends[bucket(item) + 1];
  for (std::size_t i = 1; i < buckets; ++i) ends[i] += ends[i - 1];
  for (const keyed& item : items) spare[ends[bucket(item)]++] = item;
  for (std::size_t i = 0, begin = 0; i < buckets; begin = ends[i++]) {
    if (ends[i] > begin)
      radix_sort({spare + begin, ends[i] - begin}, items.data() + begin, !to_spare);
  }
}

/// A stable sort of fewer than 2^32 items.
inline void sort_by_key(std::span<keyed> items) {
  std::array<keyed, few_keys> little;
  flat_array<keyed> much;
  radix_sort(items, items.size() <= few_keys ? little.data() : much.room(items.size()), false);
}

}  // namespace interrater::detail
