#pragma once

// What both passes over a stream of subjects do first with each block.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "interrater/detail/kernels/arithmetic.hpp"
#include "interrater/detail/kernels/block_maker.hpp"
#include "interrater/detail/kernels/cells.hpp"
#include "interrater/detail/kernels/compare_columns.hpp"

namespace interrater::detail {

/// Subjects are worked on this many at a time.
inline constexpr std::size_t slice_length = 256;

/// The subjects who are used, of a stretch of a block.
template <class Digit>
struct slice {
  columns<Digit> rows;
  const code_t* ratings;        ///< How many each has; null if there is no gap.
  const code_t* positions{};    ///< Where each stood in the stretch; null if none is left out.
  const code_t* frequencies{};  ///< As a block's.
  std::size_t first = 0;        ///< The subject with whom the stretch begins.

  [[nodiscard]] code_t frequency(std::size_t i) const {
    return frequencies != nullptr ? frequencies[i] : 1;
  }
  [[nodiscard]] code_t subjects() const {
    return frequencies != nullptr ? vectorised<sum_counts>(frequencies, rows.subjects)
                                  : static_cast<code_t>(rows.subjects);
  }
};

/// Cuts blocks into slices, without the subjects who have too few ratings.
class slicer {
 public:
  /// The blocks follow each other, from subject `first`.
  slicer(bool has_gaps, std::uint64_t least_ratings, std::size_t first)
      : has_gaps_(has_gaps), least_(least_ratings), next_(first) {}

  /// Calls `used(slice)` for each slice that has a subject, and `left_out(rows, row, ratings,
  /// frequency)` for each other subject.
  template <class Used, class LeftOut>
  void operator()(const block& all, Used used, LeftOut left_out) {
    all.visit([&]<class Digit>(const columns<Digit>& whole) {
      for (std::size_t first = 0; first < whole.subjects; first += slice_length) {
        const columns<Digit> rows = whole.slice(first, slice_length);
        const code_t* const frequencies =
            all.frequencies != nullptr ? all.frequencies + first : nullptr;
        slice<Digit> part{rows, nullptr, nullptr, frequencies,
                          std::exchange(next_, next_ + rows.subjects)};
        if (count_ratings(rows) || rows.raters < least_) part = without_short_rows(part, left_out);
        if (part.rows.subjects != 0) used(part);
      }
    });
  }

 private:
  /// Whether there is a gap. If there may be one it fills `ratings_`.
  template <class Digit>
  bool count_ratings(const columns<Digit>& rows) {
    if (!has_gaps_ && rows.raters >= least_) return false;
    code_t any = 0;
    if (has_gaps_) {
      vectorised<count_digit<Digit, code_t>>(rows, Digit{no_rating}, ratings_.data());
    } else {
      ratings_.fill(0);
    }
    std::fill(ratings_.data() + rows.subjects, ratings_.data() + slice_length, 0);
    for (code_t& count : ratings_) {
      any |= count;
      count = static_cast<code_t>(rows.raters) - count;
    }
    return any != 0;
  }

  template <class Digit, class LeftOut>
  slice<Digit> without_short_rows(const slice<Digit>& whole, LeftOut left_out) {
    const columns<Digit>& rows = whole.rows;
    std::array<code_t, slice_length> others;
    std::size_t kept = 0;
    for (code_t i = 0; i < rows.subjects; ++i) {
      positions_[kept] = others[i - kept] = i;
      kept += ratings_[i] >= least_ ? 1U : 0U;
    }
    if (kept == rows.subjects) {
      return {rows, ratings_.data(), nullptr, whole.frequencies, whole.first};
    }
    for (const code_t i : std::span(others).first(rows.subjects - kept)) {
      left_out(rows, i, ratings_[i], whole.frequency(i));
    }
    auto* const digits = scratch_.at_least<Digit>(rows.raters * kept);
    for (std::size_t rater = 0; rater < rows.raters; ++rater) {
      const Digit* const from = rows.of(rater);
      for (std::size_t i = 0; i < kept; ++i) digits[rater * kept + i] = from[positions_[i]];
    }
    bool complete = true;
    for (std::size_t i = 0; i < kept; ++i) {
      ratings_[i] = ratings_[positions_[i]];
      frequencies_[i] = whole.frequency(positions_[i]);
      complete &= ratings_[i] == rows.raters;
    }
    return {{digits, kept, rows.raters, kept},
            complete ? nullptr : ratings_.data(),
            positions_.data(),
            whole.frequencies != nullptr ? frequencies_.data() : nullptr,
            whole.first};
  }

  bool has_gaps_;
  std::uint64_t least_;
  std::size_t next_;
  alignas(64) std::array<code_t, slice_length> ratings_;
  std::array<code_t, slice_length> positions_;
  std::array<code_t, slice_length> frequencies_;
  digit_scratch scratch_;
};

/// Calls `visit(rater, j, digit)` for each rating of the subjects `first + j`, j below `Abreast`.
/// One subject's equal ratings update one counter, and each must wait for the last, so several
/// subjects are taken side by side.
template <std::size_t Abreast, class Digit, class Visit>
INTERRATER_INLINE inline void for_each_abreast(const columns<Digit> rows, std::size_t first,
                                               Visit visit) {
  if (first + Abreast > rows.subjects) {
    for (std::size_t rater = 0; rater < rows.raters; ++rater) {
      for (std::size_t j = 0; first + j < rows.subjects; ++j) {
        visit(rater, j, rows.of(rater)[first + j]);
      }
    }
    return;
  }
  for (std::size_t rater = 0; rater < rows.raters; ++rater) {
    INTERRATER_UNROLL
    for (std::size_t j = 0; j < Abreast; ++j) visit(rater, j, rows.of(rater)[first + j]);
  }
}

/// Finds which of a subject's ratings are equal. With few labels it counts each label, and with
/// many it compares the raters.
class rating_matcher {
 public:
  explicit rating_matcher(const source_shape& shape)
      : digits_(shape.digits),
        has_gaps_(shape.has_gaps),
        counts_labels_(digits_ <= (std::min)(shape.raters, max_counted)) {}

  static constexpr std::size_t max_counted = 32;

  [[nodiscard]] bool counts_labels() const { return counts_labels_; }

  /// If it `counts_labels`: how many ratings of subject i have digit d, at `d * slice_length + i`.
  const code_t* count_labels(const columns<std::uint8_t>& rows) {
    code_t* const counts = aligned_scratch(counts_, digits_ * slice_length);
    for (std::size_t digit = has_gaps_ ? 1 : 0; digit < digits_; ++digit) {
      vectorised<count_digit<std::uint8_t, code_t>>(rows, static_cast<std::uint8_t>(digit),
                                                    counts + digit * slice_length);
    }
    return counts;
  }

  /// Calls `visit(rater, earlier)`, where `earlier[i]` raters before this one gave subject i the
  /// same rating.
  template <class Digit>
  void compare_raters(const columns<Digit>& rows,
                      function_ref<void(std::size_t, const code_t*)> visit) {
    // Comparing takes time in the square of the raters, over the digits that a vector holds.
    constexpr std::size_t max_row_bytes = 160;
    const code_t* const all =
        rows.raters * sizeof(Digit) > max_row_bytes ? count_row_by_row(rows) : nullptr;
    code_t* const column = all == nullptr ? aligned_scratch(counts_, slice_length) : nullptr;

    for (std::size_t rater = 0; rater < rows.raters; ++rater) {
      if (all == nullptr) vectorised<count_earlier<Digit>>(rows, rater, has_gaps_, column);
      const code_t* const earlier = all != nullptr ? all + rater * rows.subjects : column;
      const auto add = [=, sums = pairs_, mask = rater == 0 ? 0U : absent](std::size_t i) {
        sums[i] = (sums[i] & mask) + earlier[i];
      };
      if (pairs_ != nullptr) vectorised<step_exactly<decltype(add)>>(rows.subjects, add);
      visit(rater, earlier);
    }
  }

  /// From now on `compare_raters` sets `pairs[i]` to the number of subject i's pairs who agree.
  void sum_into(code_t* pairs) { pairs_ = pairs; }

 private:
  template <class Digit>
  const code_t* count_row_by_row(const columns<Digit> rows) {
    constexpr std::size_t abreast = 8;
    code_t* const earlier = aligned_scratch(counts_, rows.raters * rows.subjects + lanes);
    code_t* const so_far = so_far_.extend(digits_ * abreast);
    for (std::size_t first = 0; first < rows.subjects; first += abreast) {
      for_each_abreast<abreast>(
          rows, first, [=](std::size_t rater, std::size_t j, std::size_t digit) {
            earlier[rater * rows.subjects + first + j] = so_far[digit * abreast + j]++;
          });
      for_each_abreast<abreast>(rows, first,
                                [=](std::size_t /*rater*/, std::size_t j, std::size_t digit) {
                                  so_far[digit * abreast + j] = 0;
                                });
    }
    for (std::size_t rater = 0; rater < rows.raters && has_gaps_; ++rater) {
      for (std::size_t i = 0; i < rows.subjects; ++i) {
        earlier[rater * rows.subjects + i] &= rows.of(rater)[i] == no_rating ? 0U : absent;
      }
    }
    return earlier;
  }

  std::size_t digits_;
  bool has_gaps_;
  bool counts_labels_;
  flat_array<code_t> counts_;
  code_t* pairs_ = nullptr;
  flat_array<code_t> so_far_;  // By digit; zero between subjects.
};

}  // namespace interrater::detail
