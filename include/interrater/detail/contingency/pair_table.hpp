#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "interrater/detail/contingency/dense_table.hpp"
#include "interrater/detail/kernels/arithmetic.hpp"

namespace interrater::detail {

/// Two raters' dense table, once it is filled, with the margins of the subjects who have no gap.
class pair_table {
 public:
  explicit pair_table(std::unique_ptr<dense_table> filled)
      : first_code(filled->numbering().first_code),
        digits(filled->numbering().radix),
        by_first(digits),
        by_second(digits),
        table_(std::move(filled)),
        cells_(table_->counts().data()) {
    const std::size_t first_label = first_code == no_rating ? 1 : 0;
    for (std::size_t digit = first_label; digit < digits; ++digit) {
      by_first[digit] = vectorised<add_row>(row(digit) + first_label, digits - first_label,
                                            by_second.data() + first_label);
      subjects[2] += by_first[digit];
      subjects[1] += with_gap(digit);
    }
    if (first_code == no_rating) subjects[0] = cells_[0];
  }

  /// The subjects to whom the first rater gave `digit`, by the second's.
  [[nodiscard]] const std::uint32_t* row(std::size_t digit) const {
    return cells_ + digit * digits;
  }

  /// Sets `marks[code]` to 0 for each code that any subject has.
  void mark_codes(std::span<code_t> marks) const {
    for (std::size_t digit = 0; digit < digits; ++digit) {
      if ((by_first[digit] | by_second[digit] | with_gap(digit)) != 0) {
        marks[digit + first_code] = 0;
      }
    }
  }

  [[nodiscard]] pattern_list<code_t> list() const {
    pattern_list<code_t> rows;
    dense_table(*table_).move_to(rows);
    return rows;
  }

  code_t first_code;  ///< That of digit 0.
  std::size_t digits;
  flat_array<std::uint32_t> by_first, by_second;
  std::array<std::uint32_t, 3> subjects{};  ///< By their number of ratings.

 private:
  /// The subjects whose only rating is `digit`.
  [[nodiscard]] std::uint32_t with_gap(std::size_t digit) const {
    return first_code == no_rating ? row(0)[digit] + row(digit)[0] : 0;
  }

  static std::uint32_t add_row(const std::uint32_t* row, std::size_t size, std::uint32_t* columns) {
    step_exactly(size, [=](std::size_t i) { columns[i] += row[i]; });
    return sum_counts(row, size);
  }

  std::unique_ptr<dense_table> table_;
  const std::uint32_t* cells_;
};

}  // namespace interrater::detail
