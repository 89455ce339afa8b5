#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "interrater/contingency/patterns.hpp"
#include "interrater/contingency/pool.hpp"
#include "interrater/core/buffer.hpp"
#include "interrater/core/hash_index.hpp"
#include "interrater/encoding/block.hpp"

namespace interrater::detail {

/// Writes the entries of a row of `length` codes, and says how many. A missing rating has none,
/// except in the last place, where it records the length of the row.
template <class Code>
std::size_t write_rater_entries(std::size_t length, Code code, rater_entry* entries) {
  std::size_t written = 0;
  for (std::size_t rater = 0; rater < length; ++rater) {
    entries[written] = {code(rater), static_cast<code_t>(rater)};
    written += entries[written].category != no_rating || rater + 1 == length ? 1U : 0U;
  }
  return written;
}

/// Finds the pattern of each row, however many patterns are possible.
///
/// Where it can, it packs a row into one 64-bit key, so that a repeat costs one look-up and no
/// comparison of entries. A pattern may be listed twice if the packing changes on the way.
template <class Entry>
class row_counter {
 public:
  /// Adds each row with `frequencies[i]`, or 1 if that is null, and calls `note(position)` for it.
  template <class Digit, class Note>
  void add(const block<Digit> rows, const double* frequencies, Note note) {
    const bool packs = choose_packing(rows.raters, rows.code_count);
    if constexpr (!std::same_as<Digit, code_t>) {
      for (std::size_t digit = 0; packs && digit < rows.alphabet.size(); ++digit) {
        digit_terms_[digit] = term(rows.alphabet[digit]);
      }
    }
    for (std::size_t subject = 0; subject < rows.subjects; ++subject) {
      const double frequency = frequencies != nullptr ? frequencies[subject] : 1;
      note(packs ? add_key(key_of(rows, subject), rows.raters, frequency)
                 : set_.add(entries_of(rows, subject), frequency));
    }
  }

  [[nodiscard]] pattern_list<Entry> take_patterns() { return std::move(set_.list()); }

  /// Expects few enough rows that looking for repeats would cost more than listing them all.
  void expect_few(std::size_t subjects, std::size_t raters) {
    few_ = true;
    set_.list().reserve(subjects, subjects * raters);
  }

 private:
  // A key has a field of `bits_` bits for each rater, which holds the code; or, where raters have
  // no identity, for each label, which holds its count.
  bool choose_packing(std::size_t raters, std::size_t code_count) {
    if constexpr (names_raters<Entry>) {
      if (packed_raters_ == 0) packed_raters_ = raters;
      if (raters != packed_raters_ || raters == 0) return false;
      bits_ = static_cast<unsigned>((std::min)(64 / raters, std::size_t{32}));
      return code_count <= std::uint64_t{1} << bits_;
    } else {
      if (raters >> bits_ != 0) {
        bits_ = static_cast<unsigned>(std::bit_width(raters));
        known_.clear();
        index_ = {};
      }
      return bits_ != 0 && (code_count - 1) * bits_ <= 64;
    }
  }

  [[nodiscard]] std::uint64_t term(code_t code) const {
    if constexpr (names_raters<Entry>) {
      return code;
    } else {
      return std::uint64_t{code != no_rating} << ((code - 1) * bits_ % 64);
    }
  }

  template <class Digit>
  [[nodiscard]] std::uint64_t key_of(const block<Digit>& rows, std::size_t subject) const {
    const unsigned shift = names_raters<Entry> ? bits_ : 0;
    const Digit* digit = rows.digits + rows.at(subject, 0);
    std::uint64_t key = 0;
    for (std::size_t rater = 0; rater < rows.raters; ++rater) {
      const Digit each = digit[rater * rows.rater_stride];
      if constexpr (std::same_as<Digit, code_t>) {
        key = (key << shift) + term(each);
      } else {
        key = (key << shift) + digit_terms_[each];
      }
    }
    return key;
  }

  code_t add_key(std::uint64_t key, std::size_t raters, double frequency) {
    if (few_) return set_.list().append(entries_of(key, raters), frequency);
    const code_t at = index_.find(mix(0, key), [&](code_t i) { return known_[i].key == key; });
    if (at == absent) return add_new_key(key, raters, frequency);
    set_.list().add_frequency(known_[at].position, frequency);
    return known_[at].position;
  }

  INTERRATER_NOINLINE code_t add_new_key(std::uint64_t key, std::size_t raters, double frequency) {
    const code_t position = set_.list().append(entries_of(key, raters), frequency);
    index_.reserve(1);
    index_.insert(mix(0, key), static_cast<code_t>(known_.size()));
    known_.push_back({key, position});
    return position;
  }

  std::span<const Entry> entries_of(std::uint64_t key, std::size_t raters) {
    const std::uint64_t mask = (std::uint64_t{1} << bits_) - 1;
    Entry* const entries = entries_.at_least(raters);
    if constexpr (names_raters<Entry>) {
      const auto code = [&](std::size_t rater) {
        return static_cast<code_t>(key >> ((raters - 1 - rater) * bits_) & mask);
      };
      return {entries, write_rater_entries(raters, code, entries)};
    } else {
      std::size_t written = 0;
      for (code_t code = 1; key != 0; key >>= bits_, ++code) {
        entries[written] = {code, static_cast<double>(static_cast<std::int64_t>(key & mask))};
        written += (key & mask) != 0 ? 1U : 0U;
      }
      return {entries, written};
    }
  }

  template <class Digit>
  std::span<const Entry> entries_of(const block<Digit>& rows, std::size_t subject) {
    const auto code = [&](std::size_t rater) { return rows.code(subject, rater); };
    if constexpr (names_raters<Entry>) {
      Entry* const entries = entries_.at_least(rows.raters);
      return {entries, write_rater_entries(rows.raters, code, entries)};
    } else {
      const std::span<count_entry> counts =
          pool_.count(rows.raters, rows.code_count, code, no_rating);
      sort_by_category(counts);
      return counts;
    }
  }

  struct known_key {
    std::uint64_t key;
    code_t position;
  };

  pattern_set<Entry> set_;
  std::vector<known_key> known_;
  hash_index index_;
  unsigned bits_ = 0;
  std::size_t packed_raters_ = 0;
  bool few_ = false;
  std::array<std::uint64_t, 256> digit_terms_;
  buffer<Entry> entries_;
  pool pool_;
};

}  // namespace interrater::detail
