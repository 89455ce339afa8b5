#pragma once

// Cohen's or Conger's kappa of each category against the rest.

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "interrater/coefficients/binary_split.hpp"
#include "interrater/coefficients/fit.hpp"
#include "interrater/contingency/panels.hpp"
#include "interrater/core/flat_array.hpp"

namespace interrater::detail {

/// A rater's influence on a category's De when they choose it, and when they choose another.
struct split_slopes {
  double inside = 0;
  double outside = 0;
};

/// Sets each category's De and null variance, and returns the slopes by slot. With p_g rater g's
/// share of the category and q_g of the rest, De is the mean of 2 p_g q_h over ordered pairs.
inline std::vector<split_slopes> split_chances(const fit<rater_entry>& fitted,
                                               std::span<category_terms> categories) {
  const margins& shares = fitted.shares;
  const auto raters = static_cast<double>(shares.active_groups());
  std::vector<double> rests(shares.totals().size());
  const auto for_each_share = [&](auto visit) {
    for (std::size_t rater = 0; rater < shares.groups(); ++rater) {
      const distribution own = shares.of(rater);
      for (std::size_t j = 0, slot = shares.begin(rater); j < own.size() && own.total > 0;
           ++j, ++slot) {
        visit(own.categories[j], slot, own.amounts[j] / own.total, rests[slot], own.total);
      }
    }
  };
  for (std::size_t rater = 0; rater < shares.groups(); ++rater) {
    if (shares.of(rater).total > 0)
      other_shares(shares.of(rater), std::span(rests).subspan(shares.begin(rater)));
  }

  struct over_raters {
    double p = 0, q = 0, spread = 0, listed = 0;
  };
  std::vector<over_raters> sums(categories.size());
  for_each_share([&](code_t k, std::size_t /*slot*/, double p, double q, double /*total*/) {
    categories[k].null_variance += 4 * p * q * sums[k].spread;
    sums[k] = {sums[k].p + p, sums[k].q + q, sums[k].spread + p * q, sums[k].listed + 1};
  });

  const double per_pair = one_over_pairs(raters);
  const double subjects = fitted.data->subjects;
  std::vector<split_slopes> slopes(rests.size());
  for_each_share([&](code_t k, std::size_t slot, double p, double q, double total) {
    const double others_q = (sums[k].q - q) + (raters - sums[k].listed);  // With no slot, q is 1.
    categories[k].chance += per_pair * p * others_q;
    const double slope = per_pair * (others_q - (sums[k].p - p)) * subjects / total;
    slopes[slot] = {slope * q, -slope * p};
  });
  const double scale = fitted.is_complete() ? square(per_pair) / subjects : not_a_number;
  for (category_terms& category : categories)
    category.null_variance *= scale / square(category.chance);
  return slopes;
}

/// Sums the squared influences on each category. What a subject outside a category does to its De
/// depends on who rated them, so the patterns are taken one panel of raters at a time.
class rater_splits {
 public:
  rater_splits(const fit<rater_entry>& fitted, std::span<category_terms> categories)
      : fitted_(&fitted), slopes_(split_chances(fitted, categories)), splits_(categories.size()) {
    for (std::size_t k = 0; k < categories.size(); ++k)
      splits_[k].influence = split_influence(categories[k]);
    in_play_.room(categories.size() + 1);
  }

  void add_panel(std::span<const code_t> positions) {
    const std::span<const rater_entry> raters = fitted_->data->patterns[positions[0]];
    const double weight = raters.size() >= 2 ? fitted_->data->subjects / fitted_->mass : 0;
    code_t* const in_play = in_play_.data();
    std::size_t playing = 0;
    for_each_slot(raters, [&](code_t k, std::size_t slot) {
      split& own = splits_[k];
      own.nobody += slopes_[slot].outside;
      own.everybody += slopes_[slot].inside;
      in_play[playing] = k;
      playing += std::exchange(own.in_play, true) ? 0U : 1U;
    });
    const bool just_two = raters.size() == 2 && fitted_->is_complete();
    const double subjects = just_two ? add_pairs(raters) : add_patterns(positions, weight);
    for (const code_t k : std::span(in_play, playing)) {
      split& own = splits_[k];
      own.influence.add({subjects - own.present, weight}, 0, own.nobody);
      own = {own.influence};
    }
  }

  void finish(std::span<category_terms> categories) {
    for (std::size_t k = 0; k < categories.size(); ++k) {
      splits_[k].influence.finish(fitted_->data->subjects, fitted_->mass, 0, categories[k]);
    }
  }

 private:
  struct split {
    split_influence influence;
    // For the panel at hand. Summing `everybody` apart keeps a dominant category's digits.
    double nobody = 0;  // The influence on De if no rater chooses the category.
    double everybody = 0;
    double present = 0;  // The subjects for whom some rater did.
    // For the pattern at hand.
    double gain = 0;
    code_t count = 0;
    bool in_play = false;
  };

  template <class Visit>
  void for_each_slot(std::span<const rater_entry> raters, Visit visit) const {
    for (const rater_entry& entry : raters) {
      std::size_t slot = fitted_->shares.begin(entry.rater);
      for (const code_t k : fitted_->shares.of(entry.rater).categories) visit(k, slot++);
    }
  }

  /// Adds each pattern to the categories that it has, and returns the number of subjects.
  double add_patterns(std::span<const code_t> positions, double weight) {
    const pattern_list<rater_entry>& patterns = fitted_->data->patterns;
    const std::size_t raters = patterns[positions[0]].size();
    const double per_pair = one_over_pairs(static_cast<double>(raters));
    code_t* const met = met_.room(raters + 1);
    double subjects = 0;
    for (const code_t i : positions) {
      std::size_t distinct = 0;
      for (const rater_entry& entry : patterns[i]) {
        const split_slopes& slopes = slopes_[fitted_->shares.slot(entry)];
        split& own = splits_[entry.category];
        own.gain += slopes.inside - slopes.outside;
        met[distinct] = entry.category;
        distinct += own.count++ == 0 ? 1U : 0U;
      }
      const double frequency = patterns.frequency(i);
      for (const code_t k : std::span(met, distinct)) {
        split& own = splits_[k];
        const auto pairs = static_cast<std::int64_t>(own.count * (raters - own.count));
        own.influence.add({frequency, weight}, per_pair * static_cast<double>(pairs),
                          distinct == 1 ? own.everybody : own.nobody + own.gain);
        own.present += frequency;
        own.gain = 0;
        own.count = 0;
      }
      subjects += frequency;
    }
    return subjects;
  }

  /// With just two raters a category's 2 x 2 table follows from the margins and the diagonal.
  double add_pairs(std::span<const rater_entry> raters) {
    const pattern_list<rater_entry>& patterns = fitted_->data->patterns;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      const code_t k = patterns[i][0].category;
      if (k != patterns[i][1].category) continue;
      splits_[k].gain = splits_[k].present = patterns.frequency(i);  // The subjects of both.
      splits_[k].influence.add({patterns.frequency(i), 1}, 0, splits_[k].everybody);
    }
    for_each_slot(raters, [&](code_t k, std::size_t slot) {
      split& own = splits_[k];
      const double alone = fitted_->shares.totals()[slot] - own.gain;
      own.influence.add({alone, 1}, 1, own.nobody + (slopes_[slot].inside - slopes_[slot].outside));
      own.present += alone;
    });
    return fitted_->data->subjects;
  }

  const fit<rater_entry>* fitted_;
  std::vector<split_slopes> slopes_;
  std::vector<split> splits_;
  flat_array<code_t> in_play_;
  flat_array<code_t> met_;
};

inline void rater_categories(const fit<rater_entry>& fitted, std::span<category_terms> categories) {
  const panels grouped(fitted.data->patterns, fitted.is_complete());
  rater_splits splits(fitted, categories);
  double steps = 0;
  for (std::size_t panel = 0; panel < grouped.size(); ++panel) {
    for (const rater_entry& entry : fitted.data->patterns[grouped[panel][0]]) {
      steps += static_cast<double>(fitted.shares.of(entry.rater).size());
    }
  }
  // With gaps among many raters and many categories, these standard errors would cost far more
  // than all the rest.
  if (steps > 1e9) {
    for (category_terms& category : categories) category.influence_squares = not_a_number;
    return;
  }
  for (std::size_t panel = 0; panel < grouped.size(); ++panel) splits.add_panel(grouped[panel]);
  splits.finish(categories);
}

}  // namespace interrater::detail
