#pragma once

// A category's own kappa is the same coefficient on ratings collapsed to "this category or
// another". All categories are done together: a pattern is visited only for those that it touches,
// and the subjects who do not touch one all have the same influence on it.

#include "interrater/coefficients/coefficient.hpp"
#include "interrater/core/numbers.hpp"

namespace interrater::detail {

/// Sums the squared influences on one category's kappa.
class split_influence {
 public:
  split_influence() = default;

  /// `paired` of the `subjects` have two ratings or more.
  split_influence(const category_terms& category, double subjects, double paired)
      : observed_(category.observed),
        ratio_(category.chance > 0 ? category.observed / category.chance : 0),
        weight_(subjects / paired),
        paired_left_(paired),
        single_left_(subjects - paired) {}

  /// Adds subjects with this disagreement on the category and this influence on its De.
  void add(double frequency, bool paired, double disagreement, double on_chance) {
    sum_ += frequency *
            square(ratio_ * on_chance - (paired ? weight_ * (disagreement - observed_) : 0));
    (paired ? paired_left_ : single_left_) -= frequency;
  }

  /// Adds all other subjects, and completes `category`.
  void finish(double on_chance, category_terms& category) {
    add(paired_left_, true, 0, on_chance);
    add(single_left_, false, 0, on_chance);
    category.influence_squares = sum_ / square(category.chance);
  }

 private:
  double observed_ = 0;
  double ratio_ = 0;
  double weight_ = 0;
  double paired_left_ = 0;
  double single_left_ = 0;
  double sum_ = 0;
};

/// Times r (m - r), this is the share of disagreeing pairs when r of m ratings are in a category.
inline double per_split_pair(double ratings) {
  return ratings < 2 ? 0 : 2 / (ratings * (ratings - 1));
}

}  // namespace interrater::detail
