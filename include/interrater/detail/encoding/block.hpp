#pragma once

// Large inputs are read in blocks: the ratings of a few hundred consecutive subjects, which stay in
// the nearest cache while they are counted.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "interrater/detail/support/function_ref.hpp"
#include "interrater/detail/support/parallel.hpp"

namespace interrater::detail {

/// Ratings as a layout holds them: row by row, or in one array a rater.
template <class Cell>
struct raw_block {
  std::size_t subjects = 0;
  std::size_t raters = 0;
  const Cell* rows = nullptr;
  const Cell* const* columns = nullptr;
  /// If rows differ in length: where each begins, and the end.
  const code_t* row_bounds = nullptr;

  /// Whether it lies in the caller's memory, just before the next block.
  bool is_in_place = false;

  [[nodiscard]] std::size_t row_begin(std::size_t subject) const {
    return row_bounds != nullptr ? row_bounds[subject] : subject * raters;
  }
  [[nodiscard]] std::size_t row_length(std::size_t subject) const {
    return row_begin(subject + 1) - row_begin(subject);
  }
  [[nodiscard]] const Cell& at(std::size_t subject, std::size_t rater) const {
    return columns != nullptr ? columns[rater][subject] : rows[row_begin(subject) + rater];
  }
};

/// Ratings as digits, which number the labels from 0, with one column a rater. `Digit` is a byte
/// where that is enough, else `code_t`. Each column can be read up to the next multiple of `lanes`;
/// what stands there means nothing.
template <class Digit>
struct columns {
  const Digit* digits = nullptr;
  std::size_t subjects = 0;
  std::size_t raters = 0;
  std::size_t stride = 0;

  [[nodiscard]] const Digit* of(std::size_t rater) const { return digits + rater * stride; }

  /// At most `count` subjects from `first`.
  [[nodiscard]] columns slice(std::size_t first, std::size_t count) const {
    return {digits + first, (std::min)(count, subjects - first), raters, stride};
  }
};

/// Columns of either width.
struct block {
  block(columns<std::uint8_t> rows) : bytes(rows) {}
  block(columns<code_t> rows) : words(rows) {}

  template <class Visitor>
  auto visit(Visitor visitor) const {
    return words.digits != nullptr ? visitor(words) : visitor(bytes);
  }

  [[nodiscard]] std::size_t subjects() const { return bytes.subjects + words.subjects; }
  [[nodiscard]] std::size_t raters() const { return bytes.raters + words.raters; }

  columns<std::uint8_t> bytes;
  columns<code_t> words;
  /// If not null, each row stands for this many equal subjects, such as a run of pixels.
  const code_t* frequencies = nullptr;
};

/// Returns false to stop the reading.
using block_visitor = function_ref<bool(const block&)>;

/// How many subjects a block has, a power of two, if a subject's ratings take this many bytes.
constexpr std::size_t block_length(std::size_t row_bytes) {
  if (row_bytes > 1024) return 64;

  return std::clamp<std::size_t>(std::bit_floor(8192 / std::max<std::size_t>(row_bytes, 1)), 256,
                                 2048);
}

struct source_shape {
  std::size_t subjects = 0;
  std::size_t raters = 0;  ///< Of the widest block.
  std::size_t digits = 0;  ///< Every digit is below this.
  std::size_t grain = 1;   ///< No block runs across a multiple of this many subjects.
  /// Whether digit 0 is `no_rating`. Digits then are codes; otherwise they are one less.
  bool has_gaps = true;

  bool can_split = true;   ///< Whether it can be read in stretches, and so by several threads.
  bool is_stored = false;  ///< Whether it outlives the caller's ranges.
  bool is_cheap = true;    ///< Whether reading it again costs less than storing its digits.
  bool has_frequencies = false;  ///< Even if runs are not asked for.
  double ratings = 0;            ///< Gaps included.

  [[nodiscard]] code_t first_code() const { return has_gaps ? 0 : 1; }
  [[nodiscard]] code_t first_label() const { return has_gaps ? 1 : 0; }  ///< As a digit.
  [[nodiscard]] std::size_t codes() const { return digits + first_code(); }
};

/// A range that gives other ratings when it is read again cannot be counted in two passes.
[[noreturn]] inline void refuse_changed_ratings() {
  refuse({"the ratings changed between two readings of the range; copy them to a container first"});
}

/// Ratings that can be read, block by block, more than once.
class block_source {
 public:
  block_source() = default;
  block_source(const block_source&) = delete;
  block_source& operator=(const block_source&) = delete;
  virtual ~block_source() = default;

  /// Passes the subjects to `visitor` in order, merged into runs if it `takes_runs` and that pays.
  /// False if the visitor stopped, or if a rating does not fit the shape, which may be a guess.
  [[nodiscard]] virtual bool read(stretch subjects, bool takes_runs,
                                  block_visitor visitor) const = 0;

  /// Into how many parts of at least `least_ratings` it can be cut.
  [[nodiscard]] std::size_t most_parts(std::size_t least_ratings) const {
    if (!shape.can_split) return 1;
    const auto by_size =
        static_cast<std::size_t>(shape.ratings / static_cast<double>(least_ratings));
    return std::max<std::size_t>((std::min)(by_size, shape.subjects / shape.grain), 1);
  }

  [[nodiscard]] stretch part(std::size_t index, std::size_t parts) const {
    return part_of(shape.subjects, index, parts, shape.grain);
  }

  source_shape shape;
};

}  // namespace interrater::detail
