#pragma once

// A pattern is what one subject's ratings come to. Subjects with the same pattern are kept once,
// with their frequency, so the statistics cost the same for a thousand subjects or a billion.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "interrater/core/errors.hpp"
#include "interrater/core/hash_index.hpp"
#include "interrater/core/numbers.hpp"

namespace interrater::detail {

// The two kinds of entry have the same members, so most code serves both.

/// One rater's rating. A pattern lists these by rater.
struct rater_entry {
  code_t category;
  code_t rater;
  static constexpr double count = 1;

  [[nodiscard]] std::uint64_t qualifier() const { return rater; }
  bool operator==(const rater_entry&) const = default;
};

/// The ratings in one category, whoever gave them. A pattern lists these by category.
struct count_entry {
  code_t category;
  double count;
  static constexpr code_t rater = 0;

  [[nodiscard]] std::uint64_t qualifier() const {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(count));
  }
  bool operator==(const count_entry&) const = default;
};

template <class Entry>
inline constexpr bool names_raters = std::same_as<Entry, rater_entry>;

/// The number of ratings in a pattern.
inline double rating_count(std::span<const rater_entry> pattern) {
  return static_cast<double>(pattern.size());
}
inline double rating_count(std::span<const count_entry> pattern) {
  double total = 0;
  for (const count_entry& entry : pattern) total += entry.count;
  return total;
}

/// Sorts a pattern's entries, which are few and often in order already.
template <class Entry, class Key>
void sort_entries(std::span<Entry> entries, Key key) {
  if (entries.size() > 24) {
    std::sort(entries.begin(), entries.end(),
              [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
    return;
  }
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const Entry moving = entries[i];
    std::size_t to = i;
    for (; to > 0 && key(moving) < key(entries[to - 1]); --to) entries[to] = entries[to - 1];
    entries[to] = moving;
  }
}

inline void sort_by_category(std::span<count_entry> entries) {
  sort_entries(entries, [](const count_entry& entry) { return entry.category; });
}

/// Patterns with their frequencies, stored end to end.
template <class Entry>
class pattern_list {
 public:
  [[nodiscard]] std::size_t size() const noexcept { return rows_.size(); }
  [[nodiscard]] std::size_t entry_count() const noexcept { return entries_.size(); }
  [[nodiscard]] std::span<const Entry> entries() const noexcept { return entries_; }

  std::span<const Entry> operator[](std::size_t i) const {
    return {entries_.data() + rows_[i].begin, rows_[i].size};
  }
  std::span<Entry> edit(std::size_t i) { return {entries_.data() + rows_[i].begin, rows_[i].size}; }
  void shorten(std::size_t i, std::size_t size) { rows_[i].size = static_cast<code_t>(size); }

  [[nodiscard]] double frequency(std::size_t i) const { return rows_[i].frequency; }
  void add_frequency(std::size_t i, double more) { rows_[i].frequency += more; }

  /// Makes room, so that appending this much cannot fail.
  void reserve(std::size_t patterns, std::size_t entries) {
    if (entries_.size() + entries >= absent || rows_.size() + patterns >= absent) {
      refuse({"the distinct rows hold more than ", absent - 1, " ratings, which is the limit"});
    }
    make_room(entries_, entries);
    make_room(rows_, patterns);
  }

  code_t append(std::span<const Entry> pattern, double frequency) {
    reserve(1, pattern.size());
    rows_.push_back(
        {static_cast<code_t>(entries_.size()), static_cast<code_t>(pattern.size()), frequency});
    for (const Entry& entry : pattern) entries_.push_back(entry);
    return static_cast<code_t>(rows_.size() - 1);
  }

  /// Replaces each category `c` by `code_of[c]`.
  void renumber(std::span<const code_t> code_of) {
    for (Entry& entry : entries_) entry.category = code_of[entry.category];
  }

 private:
  struct row {
    code_t begin;
    code_t size;
    double frequency;
  };

  std::vector<Entry> entries_;
  std::vector<row> rows_;
};

/// A pattern_list that finds the patterns it already has.
template <class Entry>
class pattern_set {
 public:
  [[nodiscard]] const pattern_list<Entry>& list() const noexcept { return list_; }
  /// Patterns that are appended here, not through `add`, are not found again.
  [[nodiscard]] pattern_list<Entry>& list() noexcept { return list_; }

  void reserve(std::size_t patterns, std::size_t entries) {
    list_.reserve(patterns, entries);
    index_.reserve(patterns);
  }

  /// Returns the pattern's position. Changes nothing if it throws.
  code_t add(std::span<const Entry> pattern, double frequency) {
    std::uint64_t sum = 0;
    for (const Entry& entry : pattern) {
      sum = (sum ^ (sum >> 29U)) * 0xBF58476D1CE4E5B9 + (entry.qualifier() << 32U) + entry.category;
    }
    const std::uint64_t hash = mix(0, sum);
    code_t position = index_.find(hash, [&](code_t at) {
      const std::span<const Entry> known = list_[at];
      return std::equal(known.begin(), known.end(), pattern.begin(), pattern.end());
    });
    if (position != absent) {
      list_.add_frequency(position, frequency);
    } else {
      index_.reserve(1);
      position = list_.append(pattern, frequency);
      index_.insert(hash, position);
    }
    return position;
  }

 private:
  pattern_list<Entry> list_;
  hash_index index_;
};

}  // namespace interrater::detail
