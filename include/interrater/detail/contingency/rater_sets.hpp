#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <type_traits>

#include "interrater/detail/kernels/cells.hpp"
#include "interrater/detail/kernels/slices.hpp"

namespace interrater::detail {

/// How many subjects got each label from each set of raters. For a small panel with no gaps, that
/// is all that the margins and Conger's kappa of each category depend on.
class rater_sets {
 public:
  /// Whether the counters are few beside the ratings, and stay in the cache.
  static bool suits(const source_shape& shape) {
    return shape.raters <= 16 &&
           std::ldexp(static_cast<double>(shape.digits), static_cast<int>(shape.raters)) <=
               (std::min)(shape.ratings / 8, fits_bytes(shape.digits) ? 0x1p16 - lanes : 0x1p17);
  }

  explicit rater_sets(const source_shape& shape)
      : raters_(shape.raters), digits_(shape.digits), counts_((digits_ << raters_) + lanes) {}

  template <class Digit>
  void add(const slice<Digit>& part) {
    const columns<Digit> rows = part.rows;
    alignas(64) std::array<Digit, slice_length> label;
    alignas(64) std::array<cell_for<Digit>, slice_length> cells;
    auto* const bits = scratch_.at_least<Digit>(2 * slice_length);
    // It looks for each label, or for each rater's, whichever are fewer. A set counts for its first
    // rater.
    const bool by_label = digits_ <= raters_;
    for (std::size_t i = 0; i < (std::min)(digits_, raters_); ++i) {
      if (by_label) label.fill(static_cast<Digit>(i));
      vectorised<number_sets<Digit>>(rows, by_label ? label.data() : rows.of(i),
                                     static_cast<cell_for<Digit>>(by_label ? 0 : (1U << i) - 1),
                                     static_cast<cell_for<Digit>>(digits_ << raters_), bits,
                                     cells.data());
      count_cells(cells.data(), rows.subjects, part.frequencies, counts_.data());
    }
  }

  void operator+=(const rater_sets& other) { add_each(other.counts_.span(), counts_.data()); }

  /// Calls `visit(digit, set, subjects)` for each set that occurs, with a bit for each of its
  /// raters.
  template <class Visit>
  void for_each(Visit visit) const {
    for (code_t cell = 0; cell < digits_ << raters_; ++cell) {
      if (counts_[cell] != 0) {
        visit(cell >> raters_, cell & ((code_t{1} << raters_) - 1), counts_[cell]);
      }
    }
  }

 private:
  template <class Digit>
  using cell_for = std::conditional_t<sizeof(Digit) == 1, std::uint16_t, code_t>;

  /// Gives each subject the cell of their `wanted` digit and the set of raters who gave it. Sets
  /// that are empty, or have an `excluded` rater, are spread over the cells from `spare`, so that
  /// their additions do not wait for each other. `bits` takes eight raters to a slice, so that byte
  /// digits keep the vectors full.
  template <class Digit>
  static void number_sets(const columns<Digit> rows, const Digit* INTERRATER_RESTRICT wanted,
                          cell_for<Digit> excluded, cell_for<Digit> spare,
                          Digit* INTERRATER_RESTRICT bits,
                          cell_for<Digit>* INTERRATER_RESTRICT cells) {
    using cell = cell_for<Digit>;
    const std::size_t padded = round_up_to_lanes(rows.subjects);
    for (std::size_t rater = rows.raters; rater-- > 0;) {
      for_each_lane(padded, [=, own = bits + rater / 8 * slice_length,
                             column = rows.of(rater)](std::size_t i) {
        own[i] = static_cast<Digit>(((own[i] + own[i]) & 255U) + (column[i] == wanted[i] ? 1 : 0));
      });
    }
    // What an earlier slice left has been shifted out, or lies above the raters.
    const Digit* const low = bits;
    const Digit* const high = bits + (rows.raters - 1) / 8 * slice_length;
    const auto sets = static_cast<cell>(1U << rows.raters);
    const auto mask = [](bool is_set) { return static_cast<cell>(is_set ? ~cell{0} : cell{0}); };
    std::array<cell, lanes> spares;
    std::iota(spares.begin(), spares.end(), spare);
    for (std::size_t at = 0; at < padded; at += lanes) {
      for_each_lane(lanes, [&](std::size_t i) {
        const auto set = static_cast<cell>((high[at + i] * 256U + low[at + i]) & (sets - 1U));
        const auto is_spare =
            static_cast<cell>(mask(set == 0) | mask(static_cast<cell>(set & excluded) != 0));
        const auto own = static_cast<cell>(wanted[at + i] * sets + set);
        cells[at + i] = static_cast<cell>((spares[i] & is_spare) | (own & ~is_spare));
      });
    }
  }

  std::size_t raters_;
  std::size_t digits_;
  flat_array<std::uint32_t> counts_;
  digit_scratch scratch_;
};

}  // namespace interrater::detail
