#pragma once

// Floating-point sums and random draws depend on the order of the patterns. So patterns are put in
// one order that depends on nothing but themselves: by length, then by their categories, then by
// their raters or counts.

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "interrater/contingency/patterns.hpp"

namespace interrater::detail {

template <class Entry>
std::strong_ordering compare_patterns(std::span<const Entry> a, std::span<const Entry> b) {
  if (a.size() != b.size()) return a.size() <=> b.size();
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].category != b[i].category) return a[i].category <=> b[i].category;
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].qualifier() != b[i].qualifier()) return a[i].qualifier() <=> b[i].qualifier();
  }
  return std::strong_ordering::equal;
}

/// A pattern's position, under a number that sorts as the pattern does but may tie.
struct keyed_pattern {
  std::uint64_t key;
  code_t position;
};

/// Upper bounds that say how many bits each part of a key needs.
struct pattern_bounds {
  std::uint64_t length = 0;
  std::uint64_t category = 0;
  std::uint64_t qualifier = 0;
};

/// The fields that compare_patterns looks at, in its order, for as long as they fit.
template <class Entry>
std::uint64_t sort_key(std::span<const Entry> pattern, const pattern_bounds& bounds) {
  std::uint64_t key = 0;
  unsigned free_bits = 64;
  const auto push = [&](std::uint64_t field, std::uint64_t bound) {
    const auto bits = static_cast<unsigned>(std::bit_width(bound | 1U));
    if (bits > free_bits) return false;
    free_bits -= bits;
    key |= field << free_bits;
    return true;
  };
  push(pattern.size(), bounds.length);
  for (const Entry& entry : pattern) {
    if (!push(entry.category, bounds.category)) return key;
  }
  for (const Entry& entry : pattern) {
    if (!push(entry.qualifier(), bounds.qualifier)) return key;
  }
  return key;
}

/// Sorts by key: a few items by counting the smaller ones, which has no branch to mispredict, and
/// many by radix, a byte at a time.
inline void sort_by_key(std::vector<keyed_pattern>& items) {
  std::vector<keyed_pattern> moved(items.size());
  if (items.size() <= 48) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      std::size_t rank = 0;
      for (std::size_t j = 0; j < i; ++j) rank += items[j].key <= items[i].key ? 1U : 0U;
      for (std::size_t j = i + 1; j < items.size(); ++j)
        rank += items[j].key < items[i].key ? 1U : 0U;
      moved[rank] = items[i];
    }
    items.swap(moved);
    return;
  }
  std::uint64_t varying = 0;
  bool sorted = true;
  for (std::size_t i = 1; i < items.size(); ++i) {
    varying |= items[i].key ^ items[0].key;
    sorted = sorted && items[i - 1].key <= items[i].key;
  }
  while (varying != 0 && !sorted) {
    const auto shift = static_cast<unsigned>(std::countr_zero(varying));
    varying &= ~(std::uint64_t{255} << shift);
    std::array<code_t, 257> begins{};
    for (const keyed_pattern& item : items) ++begins[(item.key >> shift & 255U) + 1];
    for (std::size_t i = 1; i < begins.size(); ++i) begins[i] += begins[i - 1];
    for (const keyed_pattern& item : items) moved[begins[item.key >> shift & 255U]++] = item;
    items.swap(moved);
  }
}

/// The patterns that `chosen` points to, in canonical order and each once. If `new_position` is
/// not empty, it is told where each went.
template <class Entry>
pattern_list<Entry> in_canonical_order(const pattern_list<Entry>& patterns,
                                       std::vector<keyed_pattern> chosen,
                                       const pattern_bounds& bounds,
                                       std::span<code_t> new_position) {
  for (keyed_pattern& item : chosen) item.key = sort_key(patterns[item.position], bounds);
  sort_by_key(chosen);
  const auto compare = [&](const keyed_pattern& a, const keyed_pattern& b) {
    return compare_patterns(patterns[a.position], patterns[b.position]);
  };

  pattern_list<Entry> ordered;
  ordered.reserve(chosen.size(), patterns.entry_count());
  for (std::size_t begin = 0, end = 0; begin < chosen.size(); begin = end) {
    while (end < chosen.size() && chosen[end].key == chosen[begin].key) ++end;
    if (end - begin > 1) {
      std::sort(chosen.data() + begin, chosen.data() + end,
                [&](const auto& a, const auto& b) { return compare(a, b) < 0; });
    }
    for (std::size_t i = begin; i < end; ++i) {
      const code_t position = chosen[i].position;
      if (i == begin || compare(chosen[i - 1], chosen[i]) != 0)
        ordered.append(patterns[position], 0);
      ordered.add_frequency(ordered.size() - 1, patterns.frequency(position));
      if (!new_position.empty()) new_position[position] = static_cast<code_t>(ordered.size() - 1);
    }
  }
  return ordered;
}

}  // namespace interrater::detail
