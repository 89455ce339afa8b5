#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "interrater/detail/contingency/block_store.hpp"
#include "interrater/detail/contingency/stream_counts.hpp"
#include "interrater/detail/kernels/cells.hpp"

namespace interrater::detail {

/// How many subjects with m ratings have r of them on each label. That is all that the pooled
/// margins and each category's kappa depend on.
class label_histogram final : public stream_counts {
 public:
  explicit label_histogram(const stream_request& asked)
      : stream_counts(asked), starts_(asked.shape.raters + 1, absent) {
    const source_shape& shape = asked.shape;
    if (!matcher_.counts_labels()) {
      if (asked.by_category) keep_agreeing();
    } else if (asked.may_store && 2 * shape.digits <= shape.raters && shape.raters < 256) {
      label_counts_ = std::make_shared<block_store>(
          shape.has_gaps, 1, static_cast<double>(shape.digits * shape.subjects));
    }
  }

  struct cell {
    code_t ratings, code, count, subjects;
  };

  void finish() override {
    const source_shape& shape = asked_.shape;
    for (code_t m = 1; m < starts_.size(); ++m) {
      for (code_t r = 1; starts_[m] != absent && r < rows_for(m); ++r) {
        const std::uint32_t* const row = &counters_[starts_[m] + r * shape.digits];
        cell* const out = cells_.room(shape.digits);
        std::size_t used = 0;
        for (code_t digit = shape.first_label(); digit < shape.digits; ++digit) {
          // Comparing raters counts a subject in the rows up to r - 1, not in row r.
          const code_t subjects =
              matcher_.counts_labels() ? row[digit] : (row - shape.digits)[digit] - row[digit];
          out[used] = {m, digit + shape.first_code(), r, subjects};
          used += subjects != 0 ? 1U : 0U;
        }
        cells_.keep(used);
      }
    }
    counters_ = {};
    for (const cell& each : cells_) note_seen(each.code);
  }

  /// Those with a rating and a subject.
  [[nodiscard]] std::span<const cell> cells() const { return cells_.span(); }

  /// Null, unless it has kept each subject's counts of the labels, as one column a digit. With many
  /// raters they are much less to read again than the ratings. The gap's column holds the ratings.
  [[nodiscard]] const block_source* label_counts() const { return label_counts_.get(); }

 private:
  using slice_codes = std::array<code_t, slice_length>;

  /// Where only the margins are wanted, every rating counts as r = 1.
  [[nodiscard]] bool only_totals() const {
    return !asked_.by_category && !matcher_.counts_labels();
  }
  [[nodiscard]] std::size_t rows_for(code_t m) const {
    return only_totals() ? 2 : m + std::size_t{1};
  }

  /// Where the rows of the subjects with `m` ratings start. Each row has a counter a digit.
  code_t start_of(code_t m) {
    if (starts_[m] != absent) return starts_[m];
    const double size = static_cast<double>(counters_.size()) +
                        static_cast<double>(rows_for(m)) * static_cast<double>(asked_.shape.digits);
    if (!afford(size)) return absent;
    starts_[m] = static_cast<code_t>(counters_.size());
    counters_.extend(static_cast<std::size_t>(size));
    return starts_[m];
  }

  template <class Digit>
  slice_codes starts_of(const slice<Digit>& part) {
    slice_codes starts;
    starts.fill(part.ratings == nullptr ? start_of(static_cast<code_t>(part.rows.raters)) : 0);
    for (std::size_t i = 0; i < part.rows.subjects && part.ratings != nullptr; ++i) {
      starts[i] = start_of(part.ratings[i]);
    }
    return starts;
  }

  void add_slice(const slice<std::uint8_t>& part) override {
    matcher_.counts_labels() ? add_by_label(part) : add_by_rater(part);
  }
  void add_slice(const slice<code_t>& part) override { add_by_rater(part); }

  void merge(stream_counts& later) override {
    auto& other = static_cast<label_histogram&>(later);
    if (label_counts_) label_counts_->splice(*other.label_counts_);
    for (code_t m = 0; m < starts_.size(); ++m) {
      if (other.starts_[m] == absent || start_of(m) == absent) continue;
      add_each(other.counters_.span().subspan(other.starts_[m], rows_for(m) * asked_.shape.digits),
               &counters_[starts_[m]]);
    }
  }

  void add_by_label(const slice<std::uint8_t>& part) {
    const slice_codes starts = starts_of(part);
    if (!fits()) return;
    INTERRATER_ASSERT(part.frequencies == nullptr);  // With so few labels a table is by counts.
    const code_t* const counts = matcher_.count_labels(part.rows);
    if (label_counts_) keep_counts(counts, part);
    const std::size_t first = asked_.shape.first_label();
    const std::size_t digits = asked_.shape.digits;
    // Subject by subject, so that no addition waits for the one before it.
    for (std::size_t i = 0; i < part.rows.subjects; ++i) {
      std::uint32_t* const own = counters_.data() + starts[i];

      for (std::size_t digit = first; digit < digits; ++digit) {
        ++own[counts[digit * slice_length + i] * digits + digit];
      }
    }
  }

  template <class Digit>
  void add_by_rater(const slice<Digit>& part) {
    const columns<Digit>& rows = part.rows;
    alignas(64) const slice_codes starts = starts_of(part);
    if (!fits()) return;
    alignas(64) slice_codes cells;
    const auto add_column = [&](std::size_t rater, const code_t* earlier) {
      vectorised<number_ratings<Digit>>(rows.of(rater), earlier, starts.data(),
                                        static_cast<code_t>(asked_.shape.digits), rows.subjects,
                                        cells.data());
      count_cells(cells.data(), rows.subjects, part.frequencies, counters_.data());
    };
    if (!only_totals()) return matcher_.compare_raters(rows, add_column);
    static constexpr slice_codes none{};
    for (std::size_t rater = 0; rater < rows.raters; ++rater) add_column(rater, none.data());
  }

  template <class Digit>
  static void number_ratings(const Digit* column, const code_t* earlier, const code_t* starts,
                             code_t digits, std::size_t count, code_t* INTERRATER_RESTRICT cells) {
    const std::size_t padded = round_up_to_lanes(count);
    for (std::size_t i = 0; i < padded; ++i) cells[i] = starts[i] + earlier[i] * digits + column[i];
  }

  void keep_counts(const code_t* counts, const slice<std::uint8_t>& part) {
    const source_shape& shape = asked_.shape;
    alignas(64) std::array<std::uint8_t, rating_matcher::max_counted * slice_length + lanes> bytes;
    const window<code_t> any_byte{.size = 256};
    narrow(counts, shape.digits * slice_length, any_byte, bytes.data());
    if (part.ratings != nullptr) {
      narrow(part.ratings, part.rows.subjects, any_byte, bytes.data());
    } else if (shape.has_gaps) {
      std::fill_n(bytes.begin(), slice_length, static_cast<std::uint8_t>(part.rows.raters));
    }
    label_counts_->append(
        columns<std::uint8_t>{bytes.data(), part.rows.subjects, shape.digits, slice_length}, 256);
  }

  small_array<code_t> starts_;  // By m.
  flat_array<std::uint32_t> counters_;
  flat_array<cell> cells_;
  shared_store label_counts_;
};

}  // namespace interrater::detail
