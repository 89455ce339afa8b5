#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "interrater/detail/reading/grouped_rows.hpp"

namespace interrater::detail {

/// Reads grouped rows a few subjects at a time, with one rating for each rater of a subject.
class subject_reader {
 public:
  /// `fault(subject, rater)` must throw. It is called for a rating with no rater, and for
  /// conflicting ratings unless `rule` says which to keep.
  subject_reader(const grouped_rows& rows, std::size_t rater_codes, std::optional<repeats> rule,
                 function_ref<void(std::size_t, code_t)> fault)
      : rows_(&rows), rule_(rule), fault_(fault), last_subject_(rater_codes) {}

  /// The labels of these few subjects, row by row. They last until the next call, as do `raters`.
  raw_block<code_t> read(stretch subjects) {
    const code_t* const bounds = rows_->bounds().data() + subjects.first;
    const stretch rows{bounds[0], bounds[subjects.count] - bounds[0]};
    code_t* const raters = raters_.room(rows.count);
    code_t* const labels = labels_.room(rows.count);
    code_t* const ends = ends_.room(subjects.count + 1);
    std::uint16_t* const last_subject = last_subject_.data();
    rows_->fetch(rows, raters, labels);
    if (stamp_ + 2 * subjects.count > 0xFFFF) restart_stamps();
    has_one_panel_ = false;
    if (was_plain_ && is_plain(bounds, subjects.count)) {
      return {subjects.count, rows.count / subjects.count, labels};
    }
    code_t kept = ends[0] = 0;
    bool regular = true;
    for (std::size_t i = 0, row = 0; i < subjects.count; ++i) {
      const auto subject = static_cast<code_t>(subjects.first + i);
      // Stamping the code for no rater sends a rating without one to `settle_repeat`.
      const std::uint16_t stamp = last_subject[no_rating] = ++stamp_;
      for (const std::size_t end = bounds[i + 1] - rows.first; row < end; ++row) {
        const code_t rater = raters[row];
        const code_t label = labels[row];
        if (label == no_rating) continue;
        if (std::exchange(last_subject[rater], stamp) == stamp) {
          settle_repeat(subject, {label, rater}, kept);
          continue;
        }
        raters[kept] = rater;
        labels[kept++] = label;
      }
      ends[i + 1] = kept;
      regular &= kept - ends[i] == ends[1];
    }
    was_plain_ = regular && kept == rows.count;
    return {subjects.count, ends[1], labels, nullptr, regular ? nullptr : ends};
  }

  [[nodiscard]] const code_t* raters() const { return raters_.data(); }
  /// If so, the subjects last read have the same raters in the same order.
  [[nodiscard]] bool has_one_panel() const { return has_one_panel_; }
  [[nodiscard]] std::uint64_t repeated_rows() const { return repeated_; }
  [[nodiscard]] bool has_met(code_t rater) const { return last_subject_[rater] != 0; }

 private:
  /// Whether the fetched subjects all have as many rows, with no gap, no repeat and no missing id.
  /// That is usual, and quicker to confirm than to bring about.
  INTERRATER_NOINLINE bool is_plain(const code_t* bounds, std::size_t subjects) {
    const code_t width = bounds[1] - bounds[0];
    const code_t rows = bounds[subjects] - bounds[0];
    const bool plain = vectorised<are_evenly_spaced>(bounds, subjects);
    if (!plain || (rows_->may_have_gaps() && (vectorised<has_gap>(labels_.data(), rows) ||
                                              vectorised<has_gap>(raters_.data(), rows)))) {
      return false;
    }
    std::uint16_t* const last_subject = last_subject_.data();
    const code_t* rater = raters_.data();
    std::uint16_t stamp = std::exchange(stamp_, static_cast<std::uint16_t>(stamp_ + subjects));
    has_one_panel_ = std::equal(rater + width, rater + rows, rater);
    for (const code_t* const last = rater + (has_one_panel_ ? width : rows); rater != last;) {
      ++stamp;
      for (const code_t* const end = rater + width; rater != end; ++rater) {
        if (std::exchange(last_subject[*rater], stamp) == stamp) return has_one_panel_ = false;
      }
    }
    return true;
  }

  void restart_stamps() {
    for (std::uint16_t& stamp : last_subject_) stamp = stamp != 0 ? 1 : 0;
    stamp_ = 1;
  }

  static bool are_evenly_spaced(const code_t* bounds, std::size_t steps) {
    code_t differences = 0;
    const auto compare = [&](std::size_t i) {
      differences |= (bounds[i + 1] - bounds[i]) ^ (bounds[1] - bounds[0]);
    };
    const std::size_t whole = round_down_to_lanes(steps);
    for (std::size_t i = 0; i < whole; ++i) compare(i);
    for (std::size_t i = whole; i < steps; ++i) compare(i);
    return differences == 0;
  }

  static bool has_gap(const code_t* codes, std::size_t count) {
    const std::size_t whole = round_down_to_lanes(count);
    code_t least = absent;
    for (std::size_t i = 0; i < whole; ++i) least = (std::min)(least, codes[i]);
    for (std::size_t i = whole; i < count; ++i) least = (std::min)(least, codes[i]);
    return least == no_rating;
  }

  INTERRATER_NOINLINE void settle_repeat(code_t subject, rater_entry again, std::size_t kept) {
    if (again.rater == no_rating) fault_(subject, no_rating);
    while (raters_.data()[--kept] != again.rater) {
    }
    code_t& earlier = labels_.data()[kept];
    if (earlier != again.category && !rule_) fault_(subject, again.rater);
    if (rule_ == repeats::last) earlier = again.category;
    ++repeated_;
  }

  const grouped_rows* rows_;
  std::optional<repeats> rule_;
  function_ref<void(std::size_t, code_t)> fault_;
  // By rater: the stamp of their last subject, or 0. Short stamps stay in the nearest cache.
  flat_array<std::uint16_t> last_subject_;
  std::uint16_t stamp_ = 0;
  bool was_plain_ = true;
  bool has_one_panel_ = false;
  flat_array<code_t> raters_, labels_, ends_;
  std::uint64_t repeated_ = 0;
};

}  // namespace interrater::detail
