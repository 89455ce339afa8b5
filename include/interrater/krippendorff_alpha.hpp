#pragma once

#include "interrater/concepts.hpp"
#include "interrater/detail/coefficients/chance.hpp"
#include "interrater/detail/entry/entry_point.hpp"

namespace interrater {
namespace detail {

inline constexpr coefficient krippendorff{.name = "Krippendorff's alpha",
                                          .chance = pooled_chance,
                                          .per_category = category_measure::kappa,
                                          .symbol = "alpha",
                                          .bands = scale::krippendorff,
                                          .counts_ratings = true};

/// The weights of a level of measurement, which takes the place of `.weights`.
template <class Label>
weight_choice weights_of(level measurement, const options<Label>& chosen) {
  if (weights_of(chosen).kind != family::none) {
    refuse({"a level and ", chosen.distance ? ".distance" : ".weights",
            " both say how far apart the categories are; give only one of them"});
  }
  if (measurement == level::nominal) return {};
  if (measurement == level::ordinal) return {family::midranks, spacing::rank};
  return {measurement == level::interval ? family::quadratic : family::ratio, spacing::value,
          make_all_pairs};
}

struct alpha_entry_point : entry_point<krippendorff> {
  using entry_point::operator();

  /// Alpha at a level of measurement, which excludes `.weights` and `.distance`.
  template <layout Ratings>
  [[nodiscard]] result<layout_label_t<Ratings>> operator()(
      const Ratings& ratings, level measurement, const options_for<Ratings>& chosen = {}) const {
    return evaluate<krippendorff>(ratings, chosen, weights_of(measurement, chosen));
  }

  /// The same for two raters, one range each.
  template <rating_range X, rating_range Y>
  [[nodiscard]] result<pair_label_t<X, Y>> operator()(
      X&& x, Y&& y, level measurement, const options<pair_label_t<X, Y>>& chosen = {}) const {
    return (*this)(pair_of(x, y), measurement, chosen);
  }
};

}  // namespace detail

/// Krippendorff's (2004) alpha: nominal, at a `level` of measurement, or with any symmetric
/// weights. Each subject counts in proportion to its ratings.
///
///     krippendorff_alpha(x, y, [level,] options = {})
///     krippendorff_alpha(ratings, [level,] options = {})
///
/// \param x, y Two raters' labels, one range each.
/// \param ratings A layout: by_subject, by_rater, long_format, a table or a tally.
/// \param level `level::nominal` (the default), `ordinal`, `interval` or `ratio`. It excludes
/// `.weights` and `.distance`.
/// \param options See `options`. By default: no weights, the labels seen as the scale, and a 95%
/// score interval. Every subject with two ratings or more is used, unless `.missing` is listwise.
/// \return A `result`, with `per_category`.
/// \throws invalid_input for ratings or options that cannot be used, or that are ambiguous.
/// \throws undefined_agreement if chance alone predicts complete agreement.
inline constexpr detail::alpha_entry_point krippendorff_alpha{};

}  // namespace interrater
