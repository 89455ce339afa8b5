#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "interrater/detail/kernels/lookups.hpp"
#include "interrater/detail/sums/moments.hpp"

namespace interrater::detail {

/// 2 v by pair of digits, if there are weights and few digits; else nothing.
inline flat_array<double> doubled_distances(const metric& v, const source_shape& shape,
                                            std::span<const code_t> category_of) {
  const bool is_worth_it =
      shape.digits <= rating_matcher::max_counted ||
      (fits_bytes(shape.digits) && square(static_cast<double>(shape.digits)) <= shape.ratings);
  flat_array<double> doubled;
  if (v.shape() == metric::form::nominal || !is_worth_it) return doubled;
  for (const code_t k : category_of) {
    for (const code_t l : category_of) {
      doubled.push_back(k != absent && l != absent ? 2 * v(k, l) : 0);
    }
  }
  return doubled;
}

/// For each streamed subject, the sum of v over their ordered pairs of ratings.
class slice_distances {
 public:
  slice_distances(const moment_plan& plan, const source_shape& shape,
                  std::span<const code_t> category_of, std::span<const double> doubled,
                  rating_matcher& matcher)
      : v_(plan.v),
        shape_(&shape),
        category_of_(category_of),
        doubled_(doubled),
        matcher_(&matcher),
        scratch_(plan.sums->shares.categories()) {}

  /// `counts` are those of the labels, and `agreeing` each subject's pairs who agree; either may be
  /// null. With `counts`, symmetric weights and more than two raters, it does not read the digits.
  template <class Digit>
  void sum(const slice<Digit>& part, const code_t* counts, const code_t* agreeing,
           term_batch& batch) {
    if (v_->shape() == metric::form::nominal) {
      count_differing_pairs(part, counts, agreeing, batch.distances.data());
    } else if (counts != nullptr && v_->is_symmetric()) {
      weigh_counts(counts, batch);
    } else if (!doubled_.empty() &&
               part.rows.raters <= (v_->shape() == metric::form::squared ? 8 : 24)) {
      weigh_pairs(part.rows, batch.distances);
    } else {
      weigh_ratings(part.rows, batch.distances.data());
    }
  }

 private:
  /// Without weights the distance is m (m - 1) less the ordered pairs who agree.
  template <class Digit>
  void count_differing_pairs(const slice<Digit>& part, const code_t* counts, const code_t* agreeing,
                             double* distances) {
    const columns<Digit>& rows = part.rows;
    if (rows.raters > 0x7FFF) return weigh_ratings(rows, distances);
    // A single rating has no weight in Do, so its distance to a gap does no harm.
    if (rows.raters == 2) return vectorised<compare_two<Digit>>(rows, distances);
    alignas(64) std::array<code_t, slice_length> pairs;
    const auto width = static_cast<code_t>(rows.raters);
    pairs.fill(width * (width - 1));
    for (std::size_t i = 0; i < rows.subjects && part.ratings != nullptr; ++i) {
      pairs[i] = part.ratings[i] * (part.ratings[i] - 1);
    }
    if (counts != nullptr) {
      for (std::size_t digit = shape_->first_label(); digit < shape_->digits; ++digit) {
        vectorised<subtract_pairs<true>>(pairs.data(), counts + digit * slice_length,
                                         rows.subjects);
      }
    } else {
      alignas(64) std::array<code_t, slice_length> found;
      if (agreeing == nullptr) {
        matcher_->sum_into(found.data());
        matcher_->compare_raters(rows, [](std::size_t /*rater*/, const code_t* /*earlier*/) {});
      } else {
        std::copy_n(agreeing, rows.subjects, found.begin());
      }
      vectorised<subtract_pairs<false>>(pairs.data(), found.data(), rows.subjects);
    }
    vectorised<to_doubles>(pairs.data(), rows.subjects, distances);
  }

  template <class Digit>
  static void compare_two(const columns<Digit> rows, double* distances) {
    for_each_lane(rows.subjects, [=](std::size_t i) {
      distances[i] = std::int32_t{rows.of(0)[i] != rows.of(1)[i] ? 2 : 0};
    });
  }

  template <bool AmongThemselves>
  static void subtract_pairs(code_t* INTERRATER_RESTRICT pairs,
                             const code_t* INTERRATER_RESTRICT counts, std::size_t subjects) {
    const std::size_t padded = round_up_to_lanes(subjects);
    for (std::size_t i = 0; i < padded; ++i) {
      pairs[i] -= counts[i] * (AmongThemselves ? counts[i] - 1 : 2);
    }
  }

  /// The sum of 2 v(k, l) r_k r_l over l < k.
  void weigh_counts(const code_t* counts, term_batch& batch) {
    const std::size_t digits = shape_->digits;
    batch.distances.fill(0);
    term_batch::row& to_earlier = batch.scratch;
    for (std::size_t digit = shape_->first_label() + 1; digit < digits; ++digit) {
      vectorised<combine_counts>(counts, &doubled_[digit * digits], shape_->first_label(), digit,
                                 batch.size, to_earlier.data());
      vectorised<add_products>(batch.distances.data(), to_earlier.data(),
                               counts + digit * slice_length, batch.size);
    }
  }

  static void add_products(double* INTERRATER_RESTRICT sums,
                           const double* INTERRATER_RESTRICT values,
                           const code_t* INTERRATER_RESTRICT counts, std::size_t subjects) {
    const std::size_t padded = round_up_to_double_lanes(subjects);
    for (std::size_t i = 0; i < padded; ++i) {
      sums[i] += values[i] * static_cast<std::int32_t>(counts[i]);
    }
  }

  template <class Digit>
  INTERRATER_NOINLINE void weigh_pairs(const columns<Digit> rows,
                                       term_batch::row& distances) const {
    const std::size_t digits = shape_->digits;
    distances.fill(0);
    for (std::size_t first = 0; first + 1 < rows.raters; ++first) {
      for (std::size_t i = 0; i < rows.subjects; ++i) {
        const double* const from_first = &doubled_[rows.of(first)[i] * digits];
        double sum = distances[i];
        for (std::size_t second = first + 1; second < rows.raters; ++second) {
          sum += from_first[rows.of(second)[i]];
        }
        distances[i] = sum;
      }
    }
  }

  template <class Digit>
  INTERRATER_NOINLINE void weigh_ratings(const columns<Digit> rows, double* distances) {
    code_t* const categories = categories_.room(rows.raters + 1);
    const code_t* const category_of = category_of_.data();
    for (std::size_t i = 0; i < rows.subjects; ++i) {
      std::size_t ratings = 0;
      for (std::size_t rater = 0; rater < rows.raters; ++rater) {
        categories[ratings] = category_of[rows.of(rater)[i]];
        ratings += categories[ratings] != absent ? 1U : 0U;
      }
      distances[i] = total_distance(*v_, std::span<const code_t>(categories, ratings), scratch_);
    }
  }

  const metric* v_;
  const source_shape* shape_;
  std::span<const code_t> category_of_;
  std::span<const double> doubled_;
  rating_matcher* matcher_;
  pool scratch_;
  small_array<code_t> categories_;
};

}  // namespace interrater::detail
