#pragma once

// The readers of by_subject.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>

#include "interrater/detail/reading/wide_reader.hpp"

namespace interrater::detail {

inline void check_buffer_length(std::size_t ratings, std::size_t raters) {
  if (ratings % raters != 0) {
    refuse({"the buffer holds ", ratings, " ratings, which is no multiple of its ", raters,
            " raters; check the number of raters, and mark absent ratings as missing"});
  }
}

/// A range of rows.
template <class Rows, class Row = std::ranges::range_reference_t<Rows>,
          class Base = reader_for<range_label_t<Row>, std::ranges::range_value_t<Row>>>
class rows_reader final : public Base {
 public:
  explicit rows_reader(Rows& rows)
      : Base(size_hint(rows), first_length(rows),
             {splittable<Rows> && std::ranges::forward_range<Row>,
              std::ranges::forward_range<Rows> && std::ranges::forward_range<Row>, false}),
        rows_(&rows) {}

  bool read(stretch which, typename Base::stage& staged,
            typename Base::visitor visit) const override {
    flat_array<code_t, 257> bounds;
    auto next_row = iterator_at(*rows_, which.first);
    const auto last_row = std::ranges::end(*rows_);
    while (which.count > 0 && next_row != last_row) {
      const std::size_t most = (std::min)(which.count, this->grain);
      code_t* const ends = bounds.room(most + 1);
      staged.start(which.first, 0);
      ends[0] = 0;
      std::size_t count = 0;
      std::size_t shortest = stretch::all;
      for (std::size_t begin = 0; count < most && next_row != last_row; ++next_row, ++count) {
        if constexpr (std::ranges::contiguous_range<Rows>) {
          prefetch(std::to_address(next_row), 4096);
        }
        copy_row(*next_row, staged);
        const std::size_t end = staged.cells().size();
        ends[count + 1] = static_cast<code_t>(end);
        shortest = (std::min)(shortest, end - std::exchange(begin, end));
      }
      const bool regular = shortest * count == staged.cells().size();
      if (staged.cells().size() >= absent) {
        refuse({"the rows from subject ", which.first,
                " are too long; if they are raters, use by_rater"});
      }
      if (!visit({count, ends[1], staged.cells().data(), nullptr, regular ? nullptr : ends})) {
        return false;
      }
      which = {which.first + count, which.count - count};
    }
    return true;
  }

 private:
  static std::size_t first_length([[maybe_unused]] Rows& rows) {
    if constexpr (std::ranges::forward_range<Rows> && std::is_lvalue_reference_v<Row>) {
      if (std::ranges::begin(rows) != std::ranges::end(rows)) {
        return (std::max)(size_hint(*std::ranges::begin(rows)), std::size_t{2});
      }
    }
    return 8;
  }

  static void copy_row(Row&& row, typename Base::stage& staged) {
    auto next = std::ranges::begin(row);
    if constexpr (std::ranges::sized_range<Row>) {
      staged.copy(next, std::ranges::end(row), size_hint(row));
    } else {
      while (!staged.copy(next, std::ranges::end(row), 64).empty()) {
      }
    }
  }

  Rows* rows_;
};

/// A row-major buffer.
template <class Flat,
          class Base = reader_for<range_label_t<Flat>, std::ranges::range_value_t<Flat>>>
class buffer_reader final : public Base {
 public:
  buffer_reader(Flat& ratings, std::size_t rater_count)
      : Base(size_hint(ratings) / rater_count, rater_count, reader_traits::of<Flat>()),
        ratings_(&ratings) {
    check_buffer_length(size_hint(ratings), rater_count);
  }

  bool read(stretch which, typename Base::stage& staged,
            typename Base::visitor visit) const override {
    const std::size_t width = this->raters;
    if constexpr (std::ranges::sized_range<Flat>) {
      which.count = (std::min)(which.count, this->subjects);
    }
    auto next = iterator_at(*ratings_, which.first * width);
    while (which.count > 0) {
      staged.start(which.first, 0);
      const auto taken = staged.take(next, std::ranges::end(*ratings_),
                                     (std::min)(which.count, this->grain) * width);
      const std::size_t count = taken.size() / width;
      if (taken.size() != count * width) {
        check_buffer_length(which.first * width + taken.size(), width);
      }
      if (count == 0) break;
      if (!visit({count, width, taken.data(), nullptr, nullptr, this->traits.is_cheap})) {
        return false;
      }
      which = {which.first + count, which.count - count};
    }
    return true;
  }

 private:
  Flat* ratings_;
};

}  // namespace interrater::detail
