#pragma once

// Conger's kappa of each category, for streamed subjects who all have the same raters.
//
// A subject's influence on a category's De is what it is if nobody chooses the category, plus a
// gain for each rater who does. That gain is linear in how often the rater chose it overall.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "interrater/detail/categories/rater_categories.hpp"
#include "interrater/detail/contingency/rater_sets.hpp"
#include "interrater/detail/sums/moments.hpp"

namespace interrater::detail {

/// De times the influence of a subject of whose raters r chose a digit, which they chose `uses`
/// times in all: `base + r * (linear + r * per_pair) + uses * per_use`.
class split_formulas {
 public:
  struct formula {
    double base, linear, per_use;
  };

  split_formulas(const rater_splits& splits, const totals& sums,
                 std::span<const code_t> category_of)
      : raters(sums.shares.groups()),
        digits(category_of.size()),
        per_pair(one_over_pairs(static_cast<double>(raters))),
        by_digit(digits),
        uses(raters * digits) {
    const double per_use = 2 * per_pair / sums.subjects();
    for (std::size_t digit = 0; digit < digits; ++digit) {
      const code_t k = category_of[digit];
      if (k == absent) continue;
      double nobody = 0;
      for (code_t rater = 0; rater < raters; ++rater) {
        const std::size_t slot = sums.shares.slot(rater_entry{k, rater});
        nobody += splits.outside[slot];
        uses[rater * digits + digit] = static_cast<std::uint32_t>(sums.shares.totals()[slot]);
      }
      const binary_split& split = splits.splits[k];
      const double gain_unused = splits.inside[k] - splits.outside[k] - per_use * uses[digit];
      by_digit[digit] = {split.scaled_influence(1, 0, nobody),
                         split.ratio * gain_unused - per_pair * static_cast<double>(raters),
                         split.ratio * per_use};
    }
  }

  [[nodiscard]] double operator()(const formula& of, double count, double their_uses) const {
    return of.base + count * (of.linear + count * per_pair) + their_uses * of.per_use;
  }

  std::size_t raters;
  std::size_t digits;
  double per_pair;
  flat_array<formula> by_digit;
  flat_array<std::uint32_t> uses;  ///< By rater and digit.
};

/// Sums the squares of those, by digit.
class column_splits {
 public:
  explicit column_splits(const split_formulas& formulas)
      : formulas_(&formulas), sums_(formulas.digits) {}

  /// `counts` are those of the labels, or null. `batch` has the frequencies.
  template <class Digit>
  void add(const slice<Digit>& part, const code_t* counts, const term_batch& batch) {
    // A table with more labels than raters is small enough for rater_sets.
    INTERRATER_ASSERT(counts != nullptr || part.frequencies == nullptr);
    counts != nullptr ? add_every_digit(part, counts, batch.frequencies.data())
                      : add_digits_met(part.rows);
  }

  /// The same sums for all subjects at once.
  void add(const rater_sets& sets) {
    const split_formulas& formulas = *formulas_;
    sets.for_each([&](code_t digit, code_t set, double subjects) {
      double their_uses = 0;
      for (code_t rest = set; rest != 0; rest &= rest - 1) {
        their_uses +=
            formulas
                .uses[static_cast<std::size_t>(std::countr_zero(rest)) * formulas.digits + digit];
      }
      sums_[digit].squares +=
          subjects * square(formulas(formulas.by_digit[digit], std::popcount(set), their_uses));
      sums_[digit].subjects += subjects;
    });
  }

  void free_scratch() { uses_ = {}; }

  void operator+=(const column_splits& other) {
    for (std::size_t digit = 0; digit < sums_.size(); ++digit) {
      sums_[digit].squares += other.sums_[digit].squares;
      sums_[digit].subjects += other.sums_[digit].subjects;
    }
  }

  /// Over all of so many subjects.
  [[nodiscard]] double squares(std::size_t digit, double subjects) const {
    return sums_[digit].squares +
           (subjects - sums_[digit].subjects) * square(formulas_->by_digit[digit].base);
  }

 private:
  /// Subjects who lack a digit may be left out of its sum.
  struct sum {
    double squares, subjects;
  };

  template <class Digit>
  INTERRATER_NOINLINE void add_every_digit(const slice<Digit>& part, const code_t* counts,
                                           const double* weights) {
    const columns<Digit> rows = part.rows;
    const std::size_t digits = formulas_->digits;
    std::uint64_t* const uses = aligned_scratch(uses_, digits * slice_length);
    for (std::size_t rater = 0; rater < rows.raters; ++rater) {
      const std::uint32_t* const own = &formulas_->uses[rater * digits];
      const Digit* const column = rows.of(rater);
      INTERRATER_UNROLL
      for (std::size_t i = 0; i < rows.subjects; ++i) {
        const std::size_t digit = column[i];
        uses[digit * slice_length + i] += own[digit];
      }
    }
    for (std::size_t digit = 0; digit < digits; ++digit) {
      sums_[digit].squares +=
          vectorised<sum_squares>(formulas_, digit, counts + digit * slice_length,
                                  uses + digit * slice_length, weights, rows.subjects);
      sums_[digit].subjects += part.subjects();
    }
  }

  /// It clears `uses`.
  static double sum_squares(const split_formulas* formulas, std::size_t digit,
                            const code_t* INTERRATER_RESTRICT counts,
                            std::uint64_t* INTERRATER_RESTRICT uses,
                            const double* INTERRATER_RESTRICT weights, std::size_t subjects) {
    const split_formulas::formula own = formulas->by_digit[digit];
    const std::size_t padded = round_up_to_double_lanes(subjects);
    const double squares = sum_of(padded, [&](std::size_t i) {
      // AVX2 converts no 64-bit integer, but one below 2^52 fits the mantissa of that number.
      const double their_uses =
          std::bit_cast<double>(uses[i] | std::bit_cast<std::uint64_t>(0x1p52)) - 0x1p52;
      return weights[i] *
             square((*formulas)(own, static_cast<std::int32_t>(counts[i]), their_uses));
    });
    std::fill_n(uses, padded, 0);
    return squares;
  }

  /// One word holds both a digit's count and the uses of those who chose it.
  template <class Digit>
  INTERRATER_NOINLINE void add_digits_met(const columns<Digit> rows) {
    constexpr std::size_t abreast = 4;
    constexpr unsigned count_shift = 47;
    const split_formulas& formulas = *formulas_;
    const std::size_t digits = formulas.digits;
    const std::uint32_t* const uses = formulas.uses.data();
    sum* const sums = sums_.data();
    std::uint64_t* const so_far = uses_.extend(digits * abreast);
    code_t* const met = met_.room(abreast * rows.raters + 1);
    for (std::size_t first = 0; first < rows.subjects; first += abreast) {
      std::size_t size = 0;
      for_each_abreast<abreast>(
          rows, first, [&](std::size_t rater, std::size_t j, std::size_t digit) {
            std::uint64_t& word = so_far[digit * abreast + j];
            met[size] = static_cast<code_t>(digit * abreast + j);
            size += word == 0 ? 1U : 0U;
            word += uses[rater * digits + digit] + (std::uint64_t{1} << count_shift);
          });
      for (const code_t at : std::span(met, size)) {
        const std::uint64_t word = std::exchange(so_far[at], 0);
        const auto their_uses =
            static_cast<std::int64_t>(word & ((std::uint64_t{1} << count_shift) - 1));
        sums[at / abreast].squares += square(formulas(
            formulas.by_digit[at / abreast], static_cast<std::int32_t>(word >> count_shift),
            static_cast<double>(their_uses)));
        ++sums[at / abreast].subjects;
      }
    }
  }

  const split_formulas* formulas_;
  flat_array<sum> sums_;

  flat_array<std::uint64_t> uses_;  // Zero between calls.
  flat_array<code_t> met_;
};

}  // namespace interrater::detail
