#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>

#include "interrater/detail/encoding/block.hpp"
#include "interrater/detail/encoding/encoder.hpp"
#include "interrater/detail/support/flat_array.hpp"
#include "interrater/detail/support/held_range.hpp"

namespace interrater::detail {

/// Where element `index` of a range is. Only a splittable range is asked for any but the first.
template <class Range>
auto iterator_at(Range& range, [[maybe_unused]] std::size_t index) {
  if constexpr (splittable<Range>) {
    return std::ranges::begin(range) + static_cast<std::ranges::range_difference_t<Range>>(index);
  } else {
    return std::ranges::begin(range);
  }
}

/// Gathers the ratings of a block. With `Numbers` every rating is a plain number and stays one;
/// other ratings are encoded as they come.
template <class Label, bool Numbers>
class staging {
 public:
  using cell = std::conditional_t<Numbers, Label, code_t>;

  /// `codes` may be null with `Numbers`.
  explicit staging(encoder<Label>* codes) : codes_(codes) {}

  /// Starts a block, whose first subject is `subject`, with room for `size` cells that do not move.
  void start(std::size_t subject, std::size_t size) {
    subject_ = subject;
    cells_.shrink(0);
    wanted_ = size;
  }

  [[nodiscard]] std::span<const cell> cells() const { return cells_.span(); }

  /// Appends up to `count` ratings from `next`.
  template <class Iterator, class End>
  std::span<const cell> copy(Iterator& next, const End& end, std::size_t count) {
    constexpr bool sized = std::sized_sentinel_for<End, Iterator>;
    if constexpr (sized) count = (std::min)(count, static_cast<std::size_t>(end - next));
    cell* const out = cells_.room((std::max)(count, std::exchange(wanted_, 0)));
    if constexpr (lies_ready<Iterator, End>) {
      if (count >= 4) {
        // Rows are short: a call of memcpy, or a loop over single ratings, would cost more.
        const Label* const from = std::to_address(next);
        prefetch(from, 4096);
        for (std::size_t i = 0; i + 4 < count; i += 4) {
          std::memcpy(out + i, from + i, 4 * sizeof(Label));
        }
        std::memcpy(out + count - 4, from + count - 4, 4 * sizeof(Label));
        next += static_cast<std::iter_difference_t<Iterator>>(count);
        cells_.keep(count);
        return {out, count};
      }
    }
    Iterator here = std::move(next);  // A local copy can stay in a register.
    std::size_t done = 0;
    for (; done < count && (sized || here != end); ++done, ++here) {
      if constexpr (text<std::iter_value_t<Iterator>> && std::contiguous_iterator<Iterator>) {
        prefetch(static_cast<const void*>(std::to_address(here)), 2048);
      }
      out[done] = stage<std::iter_value_t<Iterator>>(*here, done);
    }
    next = std::move(here);
    cells_.keep(done);
    return {out, done};
  }

  /// As `copy`, but contiguous labels are left where they are.
  template <class Iterator, class End>
  std::span<const cell> take(Iterator& next, const End& end, std::size_t count) {
    if constexpr (lies_ready<Iterator, End>) {
      const std::span<const cell> taken(std::to_address(next),
                                        (std::min)(count, static_cast<std::size_t>(end - next)));
      next += static_cast<std::iter_difference_t<Iterator>>(taken.size());
      return taken;
    } else {
      return copy(next, end, count);
    }
  }

 private:
  /// Whether the ratings are cells already, side by side in memory.
  template <class Iterator, class End>
  static constexpr bool lies_ready =
      Numbers && std::contiguous_iterator<Iterator> && std::sized_sentinel_for<End, Iterator> &&
      std::same_as<std::iter_value_t<Iterator>, Label>;

  template <class Rating>
  INTERRATER_INLINE cell stage(const Rating& given, [[maybe_unused]] std::size_t position) {
    if constexpr (!std::same_as<label_t<Rating>, Label> && std::floating_point<Label>) {
      if (!is_no_rating(given) && !holds<Label>(bare_label(given))) {
        refuse({"the rating ", quoted_label(bare_label(given)), " (subject ", subject_ + position,
                ") has no exact floating-point value; give both raters integer labels"});
      }
    }
    if constexpr (Numbers) {
      return static_cast<Label>(given);
    } else {
      return (*codes_)(given);
    }
  }

  encoder<Label>* codes_;
  flat_array<cell, 256> cells_;
  std::size_t subject_ = 0;
  std::size_t wanted_ = 0;
};

/// What the types of a layout's ranges allow.
struct reader_traits {
  bool can_split;   ///< It is sized and has random access.
  bool can_repeat;  ///< It is a forward range.
  bool is_cheap;    ///< Its ratings lie side by side in memory.

  template <class... Ranges>
  static constexpr reader_traits of() {
    return {(splittable<Ranges> && ...), (std::ranges::forward_range<Ranges> && ...),
            (std::ranges::contiguous_range<Ranges> && ...)};
  }
};

/// A wide layout, reduced to the type of its labels, so that all that follows is compiled once.
template <class Label, bool Numbers>
class wide_reader {
 public:
  using label = Label;
  using stage = staging<Label, Numbers>;
  using cell = typename stage::cell;
  using visitor = function_ref<bool(const raw_block<cell>&)>;
  using base = wide_reader;

  /// `subject_count` is 0 if it is not known, and `rater_count` may be a guess.
  wide_reader(std::size_t subject_count, std::size_t rater_count, reader_traits allowed)
      : subjects(subject_count),
        raters(rater_count),
        grain(block_length(rater_count * sizeof(cell))),
        traits(allowed) {}
  wide_reader(const wide_reader&) = delete;
  wide_reader& operator=(const wide_reader&) = delete;
  virtual ~wide_reader() = default;

  /// Passes blocks of `grain` subjects to `visit`. False if that stopped it.
  virtual bool read(stretch which, stage& staged, visitor visit) const = 0;

  [[nodiscard]] double ratings() const {
    return static_cast<double>(subjects) * static_cast<double>(raters);
  }

  std::size_t subjects;
  std::size_t raters;
  std::size_t grain;
  reader_traits traits;
};

/// The reader of ranges with these element types.
template <class Label, class... Ratings>
using reader_for = wide_reader<Label, word_label<Label> && (word_label<Ratings> && ...)>;

}  // namespace interrater::detail
