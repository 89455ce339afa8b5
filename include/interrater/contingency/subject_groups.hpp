#pragma once

// Long-format ratings, once their ids and labels are codes.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "interrater/contingency/census.hpp"
#include "interrater/contingency/patterns.hpp"
#include "interrater/contingency/row_counter.hpp"
#include "interrater/core/buffer.hpp"

namespace interrater::detail {

/// Parallel arrays, one position a row. Subjects and raters count from 0.
struct coded_ratings {
  std::vector<code_t> subjects;
  std::vector<code_t> raters;
  std::vector<code_t> labels;

  /// The first position from `from` at which this rater rates this subject.
  [[nodiscard]] std::size_t find(code_t subject, code_t rater, std::size_t from) const {
    while (subjects[from] != subject || raters[from] != rater || labels[from] == no_rating) ++from;
    return from;
  }
};

struct subject_and_rater {
  code_t subject;
  code_t rater;
};

/// The ratings, gathered by subject with a counting sort.
class subject_groups {
 public:
  subject_groups(const coded_ratings& rows, std::size_t subjects, std::size_t raters)
      : raters_(raters), begins_(subjects + 2) {
    for (std::size_t i = 0; i < rows.labels.size(); ++i) {
      if (rows.labels[i] != no_rating) ++begins_[rows.subjects[i] + std::size_t{2}];
    }
    for (std::size_t i = 1; i < begins_.size(); ++i) begins_[i] += begins_[i - 1];
    entries_.resize(begins_.back());
    for (std::size_t i = 0; i < rows.labels.size(); ++i) {
      if (rows.labels[i] != no_rating)
        entries_[begins_[rows.subjects[i] + 1]++] = {rows.labels[i], rows.raters[i]};
    }
    begins_.pop_back();
  }

  [[nodiscard]] std::optional<subject_and_rater> find_repeat() const {
    std::vector<code_t> last_subject(raters_, absent);
    for (code_t subject = 0; subject < size(); ++subject) {
      for (const rater_entry& entry : of(subject)) {
        if (std::exchange(last_subject[entry.rater], subject) == subject)
          return {{subject, entry.rater}};
      }
    }
    return std::nullopt;
  }

  /// A subject with some ratings, and a rater who gave none of them.
  [[nodiscard]] std::optional<subject_and_rater> find_gap() const {
    for (code_t subject = 0; subject < size(); ++subject) {
      if (of(subject).empty() || of(subject).size() == raters_) continue;
      std::vector<bool> rated(raters_);
      for (const rater_entry& entry : of(subject)) rated[entry.rater] = true;
      return {{subject,
               static_cast<code_t>(std::find(rated.begin(), rated.end(), false) - rated.begin())}};
    }
    return std::nullopt;
  }

  template <class Entry>
  census<Entry> count(std::size_t code_count, bool keep_subjects) {
    census<Entry> counts;
    counts.raters = raters_;
    const auto note = [&](code_t position) {
      if (keep_subjects) counts.pattern_of_subject.push_back(position);
    };
    if constexpr (names_raters<Entry>) {
      pattern_set<Entry> patterns;
      // Rows of a crowd hardly repeat, and doubling would leave much memory unused.
      if (raters_ > 16) patterns.list().reserve(size(), entries_.size());
      for (code_t subject = 0; subject < size(); ++subject) {
        const std::span<rater_entry> pattern(entries_.data() + begins_[subject],
                                             of(subject).size());
        sort_entries(pattern, [](const rater_entry& entry) { return entry.rater; });
        note(raters_ > 16 ? patterns.list().append(pattern, 1) : patterns.add(pattern, 1));
      }
      counts.patterns = std::move(patterns.list());
    } else {
      row_counter<Entry> counter;
      buffer<code_t> row;
      for (code_t subject = 0; subject < size(); ++subject) {
        const std::span<const rater_entry> given = of(subject);
        code_t* const codes = row.at_least(given.size());
        for (std::size_t i = 0; i < given.size(); ++i) codes[i] = given[i].category;
        counter.add(block<code_t>{block_shape::rows(1, given.size()), codes, code_count}, nullptr,
                    note);
      }
      counts.patterns = counter.take_patterns();
    }
    return counts;
  }

 private:
  [[nodiscard]] std::size_t size() const { return begins_.size() - 1; }
  [[nodiscard]] std::span<const rater_entry> of(code_t subject) const {
    return {entries_.data() + begins_[subject], begins_[subject + 1] - begins_[subject]};
  }

  std::size_t raters_;
  std::vector<code_t> begins_;
  std::vector<rater_entry> entries_;
};

}  // namespace interrater::detail
