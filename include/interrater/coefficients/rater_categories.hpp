#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "interrater/coefficients/binary_split.hpp"
#include "interrater/coefficients/fit.hpp"
#include "interrater/contingency/panels.hpp"
#include "interrater/contingency/pool.hpp"

namespace interrater::detail {

/// Cohen's or Conger's kappa of each category against the rest. With p_g rater g's share of it and
/// q_g of the rest, De is the mean of 2 p_g q_h over the ordered pairs of raters.
class rater_splits {
 public:
  explicit rater_splits(const fit<rater_entry>& fitted)
      : fitted_(&fitted),
        shares_(&fitted.shares),
        categories_(shares_->categories()),
        splits_(shares_->categories()),
        slopes_(shares_->totals().size()),
        pool_(shares_->categories()) {
    sum_observed();
    sum_chance();
    const panels grouped(fitted.data->patterns, fitted.is_complete());
    if (steps(grouped) <= max_baseline_steps) {
      sum_influences(grouped);
    } else {
      for (category_terms& category : categories_) category.influence_squares = not_a_number;
    }
  }

  [[nodiscard]] std::vector<category_terms> take() { return std::move(categories_); }

 private:
  /// With gaps among many raters and many categories, the categories' standard errors would cost
  /// far more than all the rest. Beyond this they are NaN.
  static constexpr double max_baseline_steps = 1e9;

  struct split {
    // Sums over the raters.
    double shares = 0;
    double rests = 0;
    double spreads = 0;
    code_t users = 0;
    // For the panel at hand: the influence on De of a subject outside the category, and how many
    // subjects are not.
    bool in_play = false;
    double baseline = 0;
    double present = 0;
    double gain = 0;  // What the pattern at hand adds to the baseline.
    split_influence influence;
  };

  void sum_observed() {
    const pattern_list<rater_entry>& patterns = fitted_->data->patterns;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      const double m = fitted_->terms[i].ratings;
      const double weight = patterns.frequency(i) * per_split_pair(m);
      for (const count_entry& entry : pool_.count(patterns[i])) {
        categories_[entry.category].observed += weight * entry.count * (m - entry.count);
      }
    }
  }

  /// Calls `visit(category, slot, p, q, rater's total)` for each category that each rater used.
  template <class Visit>
  void for_each_share(Visit visit) {
    for (std::size_t rater = 0; rater < shares_->groups(); ++rater) {
      const distribution own = shares_->of(rater);
      if (own.total == 0) continue;
      const std::span<double> rest(rests_.at_least(own.size()), own.size());
      other_shares(own, rest);
      for (std::size_t j = 0; j < own.size(); ++j) {
        if (own.amounts[j] == 0) continue;
        visit(own.categories[j], shares_->begin(rater) + j, own.amounts[j] / own.total, rest[j],
              own.total);
      }
    }
  }

  void sum_chance() {
    const auto raters = static_cast<double>(shares_->active_groups());
    const double per_pair = per_split_pair(raters);
    const double subjects = fitted_->data->subjects;
    for_each_share([&](code_t k, std::size_t /*slot*/, double p, double q, double /*total*/) {
      split& own = splits_[k];
      categories_[k].null_variance += 4 * p * q * own.spreads;
      own.spreads += p * q;
      own.shares += p;
      own.rests += q;
      ++own.users;
    });
    for (split& own : splits_) own.rests += raters - own.users;  // Those who never used it.
    for_each_share([&](code_t k, std::size_t slot, double p, double q, double total) {
      split& own = splits_[k];
      categories_[k].chance += per_pair * p * (own.rests - q);
      slopes_[slot] = per_pair * ((own.rests - q) - (own.shares - p)) * subjects / total;
    });
    for (std::size_t k = 0; k < categories_.size(); ++k) {
      category_terms& category = categories_[k];
      category.observed /= fitted_->mass;
      category.null_variance *=
          fitted_->is_complete() ? square(per_pair / category.chance) / subjects : not_a_number;
      splits_[k].influence = {category, subjects, fitted_->mass};
    }
  }

  /// A subject's influence on a category's De starts from a baseline that depends on who rated
  /// them. So the patterns are taken one panel of raters at a time.
  void sum_influences(const panels& grouped) {
    std::vector<code_t> in_play;
    for (std::size_t panel = 0; panel < grouped.size(); ++panel) {
      const std::span<const rater_entry> raters = fitted_->data->patterns[grouped[panel][0]];
      set_baselines(raters, in_play);
      double subjects = 0;
      for (const code_t i : grouped[panel]) subjects += add_pattern(i);
      for (const code_t k : in_play) {
        split& own = splits_[k];
        own.influence.add(subjects - own.present, raters.size() >= 2, 0, own.baseline);
        own.baseline = own.present = 0;
        own.in_play = false;
      }
      in_play.clear();
    }
    for (std::size_t k = 0; k < categories_.size(); ++k)
      splits_[k].influence.finish(0, categories_[k]);
  }

  /// Lists in `in_play` the categories that any of these raters may use.
  void set_baselines(std::span<const rater_entry> raters, std::vector<code_t>& in_play) {
    for (const rater_entry& entry : raters) {
      const distribution own = shares_->of(entry.rater);
      const double* const slopes = slopes_.data() + shares_->begin(entry.rater);
      const double per_rating = 1 / own.total;
      for (std::size_t j = 0; j < own.size(); ++j) {
        split& category = splits_[own.categories[j]];
        category.baseline -= slopes[j] * own.amounts[j] * per_rating;
        if (!std::exchange(category.in_play, true)) in_play.push_back(own.categories[j]);
      }
    }
  }

  /// Adds pattern `i` to the categories that it has, and returns its frequency.
  double add_pattern(std::size_t i) {
    const std::span<const rater_entry> pattern = fitted_->data->patterns[i];
    const double frequency = fitted_->data->patterns.frequency(i);
    const double m = fitted_->terms[i].ratings;
    const double per_pair = per_split_pair(m);
    for (const rater_entry& entry : pattern)
      splits_[entry.category].gain += slopes_[shares_->slot(entry)];
    for (const count_entry& entry : pool_.count(pattern)) {
      split& own = splits_[entry.category];
      own.influence.add(frequency, m >= 2, per_pair * entry.count * (m - entry.count),
                        own.baseline + std::exchange(own.gain, 0));
      own.present += frequency;
    }
    return frequency;
  }

  [[nodiscard]] double steps(const panels& grouped) const {
    double sum = 0;
    for (std::size_t panel = 0; panel < grouped.size(); ++panel) {
      for (const rater_entry& entry : fitted_->data->patterns[grouped[panel][0]]) {
        sum += static_cast<double>(shares_->of(entry.rater).size());
      }
    }
    return sum;
  }

  const fit<rater_entry>* fitted_;
  const margins* shares_;
  std::vector<category_terms> categories_;
  std::vector<split> splits_;
  std::vector<double> slopes_;
  buffer<double> rests_;
  pool pool_;
};

inline std::vector<category_terms> rater_categories(const fit<rater_entry>& fitted) {
  return rater_splits(fitted).take();
}

}  // namespace interrater::detail
