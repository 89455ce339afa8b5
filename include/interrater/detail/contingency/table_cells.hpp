#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "interrater/detail/contingency/dense_table.hpp"

namespace interrater::detail {

/// A dense table by rater whose digits fit bytes, as blocks with a row and a frequency for each
/// cell that was seen. Its "subjects" are the cells.
class table_cells final : public block_source {
 public:
  explicit table_cells(std::unique_ptr<dense_table> table)
      : table_(std::move(table)), counts_(table_->counts()) {
    const cell_numbering& numbering = table_->numbering();
    shape = {.subjects = counts_.size(),
             .raters = numbering.raters,
             .digits = numbering.radix,
             .grain = numbering.radix,
             .has_gaps = numbering.first_code == no_rating,
             .is_stored = true,
             .has_frequencies = true,
             .ratings = numbering.cells * static_cast<double>(numbering.raters)};
  }

  /// The last rater's digit runs along a line of the table, and the others step like an odometer's.
  [[nodiscard]] bool read(stretch cells, bool /*takes_runs*/,
                          block_visitor visitor) const override {
    cells.count = (std::min)(cells.count, shape.subjects);
    const std::size_t radix = shape.digits;
    const std::size_t last = shape.raters - 1;
    const std::size_t stride = round_up_to_lanes(radix + 256 + lanes);
    flat_array<std::uint8_t> digits(shape.raters * stride);
    flat_array<code_t> frequencies(stride);
    std::array<std::size_t, cell_numbering::max_places> others{};
    for (std::size_t rater = last, rest = cells.first / radix; rater-- > 0; rest /= radix) {
      others[rater] = rest % radix;
    }
    const std::size_t end = cells.first + cells.count;
    for (std::size_t line = cells.first, size = 0; line < end; line += radix) {
      const std::size_t begin = size;
      size += keep_used(&counts_[line], radix, &digits[last * stride + size], &frequencies[size]);
      for (std::size_t rater = 0; rater < last; ++rater) {
        for (std::size_t at = begin; at < size; at += lanes) {
          std::fill_n(&digits[rater * stride + at], lanes,
                      static_cast<std::uint8_t>(others[rater]));
        }
      }
      for (std::size_t rater = last; rater-- > 0;) {  // Counts up by one, with carries.
        if (++others[rater] < radix) break;
        others[rater] = 0;
      }
      if (size + radix <= 256 && line + radix < end) continue;
      block rows(
          columns<std::uint8_t>{digits.data(), std::exchange(size, 0), shape.raters, stride});
      rows.frequencies = frequencies.data();
      if (!visitor(rows)) return false;
    }
    return true;
  }

 private:
  static std::size_t keep_used(const std::uint32_t* INTERRATER_RESTRICT counts, std::size_t radix,
                               std::uint8_t* INTERRATER_RESTRICT digits,
                               code_t* INTERRATER_RESTRICT frequencies) {
    std::size_t used = 0;
    for (std::size_t digit = 0; digit < radix; ++digit) {
      digits[used] = static_cast<std::uint8_t>(digit);
      frequencies[used] = counts[digit];
      used += counts[digit] != 0 ? 1U : 0U;
    }
    return used;
  }

  std::unique_ptr<dense_table> table_;
  std::span<const std::uint32_t> counts_;
};

}  // namespace interrater::detail
