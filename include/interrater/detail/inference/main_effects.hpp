#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "interrater/detail/coefficients/margins.hpp"
#include "interrater/detail/contingency/panels.hpp"
#include "interrater/detail/kernels/arithmetic.hpp"

namespace interrater::detail {

/// Where raters have gaps, a rater's subjects differ in their co-raters, and so in what each
/// category would add to the statistic of `gap_test`. This is the variance that permuting them
/// causes.
class main_effects {
 public:
  /// `values` has a number for each slot of the dense margins. A category's effect on a subject is
  /// the sum of the co-raters' values over the pairs of raters; if `centred`, less the mean of that
  /// over the rater's own ratings.
  main_effects(const margins& shares, const panel_list& panels, std::span<const double> values,
               bool centred)
      : shares_(&shares), sums_(values.size()), squares_(values.size()) {
    small_array<double> scratch(shares.categories());
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
      vectorised<add_panel>(this, panels.raters_of(panel), panels.subjects_of(panel), values.data(),
                            centred, scratch.data());
    }
  }

  /// The effect's sum of squared deviations over the rater's n subjects, times n / (n - 1).
  [[nodiscard]] double spread(std::size_t rater, std::size_t category) const {
    const double n = shares_->of(rater).total;
    const std::size_t slot = shares_->begin(rater) + category;
    return n < 2 ? 0 : (std::max)(squares_[slot] - square(sums_[slot]) / n, 0.0) * n / (n - 1);
  }

 private:
  static void add_panel(main_effects* self, std::span<const rater_entry> raters, double subjects,
                        const double* values, bool centred, double* of_all) {
    const std::size_t size = self->shares_->categories();
    const double w = one_over_pairs(rating_count(raters));
    std::fill_n(of_all, size, 0.0);
    for (const rater_entry& entry : raters) {
      step_exactly(size,
                   [=, own = values + entry.rater * size](std::size_t k) { of_all[k] += own[k]; });
    }
    for (const rater_entry& entry : raters) {
      const std::size_t first = entry.rater * size;
      const auto of_others = [=, own = values + first](std::size_t k) {
        return of_all[k] - own[k];
      };
      const distribution margin = self->shares_->of(entry.rater);
      const auto weighted = [=, amounts = margin.amounts.data()](std::size_t k) {
        return amounts[k] * of_others(k);
      };
      const double centre = centred ? sum_exactly(size, weighted) / margin.total : 0;
      step_exactly(
          size, [=, sums = &self->sums_[first], squares = &self->squares_[first]](std::size_t k) {
            const double effect = w * (of_others(k) - centre);
            sums[k] += subjects * effect;
            squares[k] += subjects * effect * effect;
          });
    }
  }

  const margins* shares_;
  flat_array<double> sums_, squares_;  // By slot.
};

}  // namespace interrater::detail
