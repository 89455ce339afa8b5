#pragma once

// The gradients of a moment_plan by digit in place of category, for streamed subjects. The gap's
// digit adds nothing.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "interrater/detail/kernels/cells.hpp"
#include "interrater/detail/kernels/lookups.hpp"
#include "interrater/detail/sums/moments.hpp"

namespace interrater::detail {

/// One term, whose gradient all raters share; or with asymmetric weights, one for each of two.
class common_slopes {
 public:
  common_slopes(std::span<const double> slopes, const moment_plan& plan, const source_shape& shape,
                std::span<const code_t> category_of)
      : first_label_(shape.first_label()), step_(plan.v->is_symmetric() ? 0 : shape.digits) {
    const std::size_t categories = plan.sums->shares.categories();
    const double leverage = plan.sums->leverage(0);
    for (std::size_t side = 0; side < (step_ == 0 ? 1U : 2U); ++side) {
      for (const code_t k : category_of) {
        table_.push_back(k != absent ? slopes[side * categories + k] * leverage : 0);
      }
    }
  }

  /// `counts` are those of the labels, or null.
  template <class Digit>
  void sum(const columns<Digit>& rows, const code_t* counts, term_batch::row& sums) const {
    if (counts != nullptr && step_ == 0) {
      vectorised<combine_counts>(counts, table_.data(), first_label_, table_.size(), rows.subjects,
                                 sums.data());
    } else {
      sum_lookups(rows, table_.data(), step_, sums.data());
    }
  }

 private:
  std::size_t first_label_;
  std::size_t step_;
  flat_array<double> table_;
};

/// The chance term and the pooled one of raters with an identity. Streamed raters have no gaps, so
/// each has a leverage of 1.
class rater_slopes {
 public:
  rater_slopes(const moment_plan& plan, const source_shape& shape,
               std::span<const code_t> category_of)
      : digits_(shape.digits), step_(digits_) {
    // With few labels one look-up serves several raters: their digits are read as one number, as in
    // a dense table.
    const bool is_long = digits_ > 1 && shape.raters > 4 && shape.subjects >= 8192;
    for (; is_long && joined_ < max_joined && step_ * digits_ * shape.raters <= 8192; ++joined_) {
      step_ *= digits_;
    }

    const margins& shares = plan.sums->shares;
    double_pair* const tables = tables_.extend((shape.raters + joined_ - 1) / joined_ * step_);
    for (std::size_t rater = 0, cells = 1; rater < shape.raters; ++rater, cells *= digits_) {
      if (rater % joined_ == 0) cells = 1;
      double_pair* const own = tables + rater / joined_ * step_;
      const double* const chance = shares.gradient_of(rater).data();
      const double* const pooled = &plan.pooled.slopes[rater == 0 ? 0 : shares.categories()];
      for (std::size_t cell = cells; cell-- > 0;) {
        const double_pair earlier = own[cell];
        for (std::size_t digit = 0; digit < digits_; ++digit) {
          const code_t k = category_of[digit];
          own[cell * digits_ + digit] =
              k != absent ? earlier + double_pair{chance[k], pooled[k]} : earlier;
        }
      }
    }
  }

  template <class Digit>
  void sum(const columns<Digit>& rows, flat_array<std::uint16_t>& scratch,
           term_batch& batch) const {
    alignas(64) std::array<double_pair, slice_length> sums;
    if constexpr (sizeof(Digit) == 1) {
      if (joined_ > 1) sum_lookups(join(rows, scratch), tables_.data(), step_, sums.data());
    }
    if (joined_ == 1) sum_lookups(rows, tables_.data(), step_, sums.data());
    vectorised<part_pairs>(sums.data(), rows.subjects, batch.terms[chance_term].data(),
                           batch.terms[pooled_term].data());
  }

 private:
  static constexpr std::size_t max_joined = 4;

  columns<std::uint16_t> join(const columns<std::uint8_t>& rows,
                              flat_array<std::uint16_t>& scratch) const {
    const std::size_t groups = (rows.raters + joined_ - 1) / joined_;
    std::uint16_t* const cells = aligned_scratch(scratch, groups * slice_length);
    for (std::size_t group = 0; group < groups; ++group) {
      std::array<const std::uint8_t*, max_joined> places;
      const std::size_t count = (std::min)(joined_, rows.raters - group * joined_);
      for (std::size_t i = 0; i < count; ++i) places[i] = rows.of(group * joined_ + i);
      vectorised<number_cells<std::uint8_t, std::uint16_t>>(
          std::span<const std::uint8_t* const>(places.data(), count), rows.subjects,
          static_cast<std::uint16_t>(digits_), cells + group * slice_length);
    }
    return {cells, rows.subjects, groups, slice_length};
  }

  static void part_pairs(const double_pair* pairs, std::size_t count, double* firsts,
                         double* seconds) {
    step_exactly(count, [=](std::size_t i) {
      firsts[i] = pairs[i].first;
      seconds[i] = pairs[i].second;
    });
  }

  std::size_t digits_;
  std::size_t step_;        // From one table to the next.
  std::size_t joined_ = 1;  // The raters of one table.
  flat_array<double_pair> tables_;
};

}  // namespace interrater::detail
