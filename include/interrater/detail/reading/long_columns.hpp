#pragma once

// Long-format ratings, once their ids and labels are codes.

#include <algorithm>
#include <cstddef>

#include "interrater/detail/contingency/census.hpp"

namespace interrater::detail {

/// Copies the codes of some rows of a source with one column.
inline void fetch_codes(const block_source& column, stretch rows, code_t* out) {
  const auto copy = [&]<class Digit>(const columns<Digit>& part) {
    vectorised<widen<Digit>>(part.digits, part.subjects, column.shape.first_code(), out);
    out += part.subjects;
    return true;
  };
  if (!column.read(rows, false, [&](const block& part) { return part.visit(copy); })) {
    refuse_changed_ratings();
  }
}

/// The codes of the three columns of long format. `subject` is null if the rows come in its order.
struct long_columns {
  const block_source* subject;
  const block_source* rater;
  const block_source* label;

  static constexpr std::size_t strip = 4096;

  /// Calls `visit(some, subjects, raters, labels)` for consecutive stretches of `rows`. The arrays
  /// hold their codes, or 0 for a column that is null.
  template <class Visit>
  void for_each_strip(stretch rows, Visit visit) const {
    const std::size_t size = (std::min)(rows.count, strip);
    flat_array<code_t> codes(3 * size);
    code_t* const subjects = codes.data();
    for (std::size_t done = 0; done < rows.count; done += strip) {
      const stretch some{rows.first + done, (std::min)(strip, rows.count - done)};
      if (subject != nullptr) fetch_codes(*subject, some, subjects);
      if (rater != nullptr) fetch_codes(*rater, some, subjects + size);
      if (label != nullptr) fetch_codes(*label, some, subjects + 2 * size);
      visit(some, subjects, subjects + size, subjects + 2 * size);
    }
  }

  /// Calls `visit(row, subject, rater, label)` for each of `rows`, in order.
  template <class Visit>
  void for_each_row(stretch rows, Visit visit) const {
    for_each_strip(rows, [&](stretch some, const code_t* subjects, const code_t* raters,
                             const code_t* labels) {
      for (std::size_t i = 0; i < some.count; ++i) {
        visit(some.first + i, subjects[i], raters[i], labels[i]);
      }
    });
  }

  /// By a rater's code: 0 if they gave a rating, and else `absent`.
  [[nodiscard]] flat_array<code_t> raters_with_a_rating() const {
    flat_array<code_t> marks(rater->shape.codes(), absent);
    const auto mark = [&](std::size_t /*row*/, code_t /*subject*/, code_t by, code_t given) {
      if (given != no_rating) marks[by] = 0;
    };
    // It stops once every rater has been seen, as those of a panel soon are.
    const std::size_t rows = all().count;
    const auto all_seen = [&] {
      return std::find(marks.begin() + 1, marks.end(), absent) == marks.end();
    };
    for (std::size_t done = 0, more = 0; done < rows && !all_seen(); done += more) {
      more = (std::min)(rows - done, done + strip);
      long_columns{nullptr, rater, label}.for_each_row({done, more}, mark);
    }
    return marks;
  }

  [[nodiscard]] stretch all() const { return {0, label->shape.subjects}; }
};

}  // namespace interrater::detail
