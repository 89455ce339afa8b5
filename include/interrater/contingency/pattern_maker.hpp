#pragma once

// Floating-point sums and random draws depend on the order of the patterns. So each pattern gets a
// key that depends on nothing but itself, and the order of the keys is canonical: no layout, order
// of subjects, split or thread count changes it.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "interrater/contingency/patterns.hpp"
#include "interrater/contingency/pool.hpp"
#include "interrater/core/hash_index.hpp"

namespace interrater::detail {

/// Makes patterns of `Entry` over categories from what counting stored, which is over codes.
template <class Entry>
class pattern_maker {
 public:
  /// `category_of` gives `absent` for the codes that are no rating.
  pattern_maker(std::span<const code_t> category_of, std::size_t categories, std::uint64_t raters)
      : category_of_(category_of.data()),
        bits_(static_cast<unsigned>(std::bit_width(categories))),
        exact_(names_raters<Entry> && raters * bits_ <= body_bits),
        pool_(categories) {}

  struct summary {
    std::uint64_t key;
    std::uint64_t ratings;
  };

  /// A key starts with about the pattern's length, so that loops over neighbours are predictable.
  /// The rest is the raters' categories if they fit, as two raters' always do, and else a hash.
  template <class Stored>
  [[nodiscard]] summary summarise(std::span<const Stored> row) const {
    std::uint64_t body = 0;
    std::uint64_t ratings = 0;
    std::uint64_t met = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto entry = entry_at(row, i);
      const std::uint64_t place = category_of_[entry.category] + 1U;  // 0 for no rating.
      const std::uint64_t count = place != 0 ? whole_count(entry) : 0;
      ratings += count;
      if constexpr (names_raters<Entry>) {
        const std::uint64_t rater = entry.rater;
        body +=
            exact_ ? place << ((64 - (rater + 1) * bits_) % 64) : count * mix(rater << 32U, place);
      } else {
        body += count * mix(0, place);
        met |= std::uint64_t{place != 0} << (place % 64);
      }
    }
    const std::uint64_t length =
        names_raters<Entry> ? ratings : static_cast<std::uint64_t>(std::popcount(met));
    return {std::min<std::uint64_t>(length, 63) << body_bits | body >> (64 - body_bits), ratings};
  }

  /// Whether equal keys mean equal patterns.
  [[nodiscard]] bool keys_are_exact() const { return exact_; }

  /// Writes the pattern to `out`, which has room for one entry more than that, and says how many.
  template <class Stored>
  std::size_t write(std::span<const Stored> row, Entry* out) {
    const code_t* const category_of = category_of_;
    if constexpr (names_raters<Entry> || std::same_as<Stored, Entry>) {
      std::size_t length = 0;
      for (std::size_t i = 0; i < row.size(); ++i) {
        Entry entry = entry_at(row, i);
        entry.category = category_of[entry.category];
        out[length] = entry;
        length += entry.category != absent ? 1U : 0U;
      }
      return length;
    } else {
      return pool_.count_sorted(
          row.size(), [=](std::size_t i) { return category_of[row[i]]; }, out);
    }
  }

 private:
  static constexpr unsigned body_bits = 58;

  template <class Stored>
  static auto entry_at(std::span<const Stored> row, std::size_t i) {
    if constexpr (std::same_as<Stored, code_t>) {
      return rater_entry{row[i], static_cast<code_t>(i)};
    } else {
      return row[i];
    }
  }

  const code_t* category_of_;
  unsigned bits_;
  bool exact_;
  pool pool_;
};

}  // namespace interrater::detail
