#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "interrater/coefficients/binary_split.hpp"
#include "interrater/coefficients/fit.hpp"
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
        slopes_(shares_->totals().size()) {
    if (!fitted.is_complete()) check_cost();
    sum_observed();
    sum_chance();
    sum_influences();
  }

  [[nodiscard]] std::vector<category_terms> take() { return std::move(categories_); }

 private:
  struct split {
    double shares = 0;  // Sums over the raters.
    double rests = 0;
    double spreads = 0;
    double baseline = 0;   // The influence on De of a fully rated subject outside the category.
    double on_chance = 0;  // Of the pattern at hand, as are the next two.
    code_t count = 0;
    bool touched = false;
    split_influence influence;
  };

  void sum_observed() {
    const pattern_list<rater_entry>& patterns = fitted_->data->patterns;
    pool scratch;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      const double m = fitted_->terms[i].ratings;
      const double weight = patterns.frequency(i) * per_split_pair(m);
      for (const count_entry& entry : scratch.count(patterns[i], categories_.size())) {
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
      ++own.count;
    });
    for (split& own : splits_)
      own.rests += raters - std::exchange(own.count, 0);  // Those who never used it.
    for_each_share([&](code_t k, std::size_t slot, double p, double q, double total) {
      split& own = splits_[k];
      categories_[k].chance += per_pair * p * (own.rests - q);
      slopes_[slot] = per_pair * ((own.rests - q) - (own.shares - p)) * subjects / total;
      if (fitted_->is_complete()) own.baseline -= slopes_[slot] * p;
    });
    for (std::size_t k = 0; k < categories_.size(); ++k) {
      category_terms& category = categories_[k];
      category.observed /= fitted_->mass;
      category.null_variance *=
          fitted_->is_complete() ? square(per_pair / category.chance) / subjects : not_a_number;
      splits_[k].influence = {category, subjects, fitted_->mass};
    }
  }

  void sum_influences() {
    const pattern_list<rater_entry>& patterns = fitted_->data->patterns;
    const bool complete = fitted_->is_complete();
    std::vector<code_t> touched(categories_.size() + 1);
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      std::size_t distinct = 0;
      const auto touch = [&](code_t k, double on_chance) {
        touched[distinct] = k;
        distinct += std::exchange(splits_[k].touched, true) ? 0U : 1U;
        splits_[k].on_chance += on_chance;
      };
      for (const rater_entry& entry : patterns[i]) {
        touch(entry.category, slopes_[shares_->slot(entry)]);
        ++splits_[entry.category].count;
        if (complete) continue;
        // With gaps the baseline depends on who rated the subject.
        const distribution own = shares_->of(entry.rater);
        const double* const slopes = slopes_.data() + shares_->begin(entry.rater);
        const double per_rating = -1 / own.total;
        for (std::size_t j = 0; j < own.size(); ++j)
          touch(own.categories[j], slopes[j] * own.amounts[j] * per_rating);
      }
      const double m = fitted_->terms[i].ratings;
      const double per_pair = per_split_pair(m);
      for (std::size_t t = 0; t < distinct; ++t) {
        split& own = splits_[touched[t]];
        const double count = std::exchange(own.count, 0);
        own.touched = false;
        own.influence.add(patterns.frequency(i), m >= 2, per_pair * count * (m - count),
                          own.baseline + std::exchange(own.on_chance, 0));
      }
    }
    for (std::size_t k = 0; k < categories_.size(); ++k)
      splits_[k].influence.finish(splits_[k].baseline, categories_[k]);
  }

  INTERRATER_COLD void check_cost() const {
    double steps = 0;
    for (const rater_entry& entry : fitted_->data->patterns.entries()) {
      steps += static_cast<double>(shares_->of(entry.rater).size());
    }
    check_work(steps, "Conger's kappa with gaps and so many categories",
               "use fleiss_kappa or krippendorff_alpha");
  }

  const fit<rater_entry>* fitted_;
  const margins* shares_;
  std::vector<category_terms> categories_;
  std::vector<split> splits_;
  std::vector<double> slopes_;
  buffer<double> rests_;
};

inline std::vector<category_terms> rater_categories(const fit<rater_entry>& fitted) {
  return rater_splits(fitted).take();
}

}  // namespace interrater::detail
