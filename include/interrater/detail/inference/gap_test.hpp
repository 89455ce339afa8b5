#pragma once

// Conger's test where raters have gaps: each rater's ratings are permuted among their own subjects.
//
// With w_i one over the pairs of subject i, and D_gh the chance disagreement of raters g and h, the
// statistic is T = sum_i w_i sum_{g<h} (D_gh - v(x_ig, x_ih)). It is 0 on average for independent
// raters, which Conger's kappa with gaps need not be.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "interrater/detail/categories/rater_splits.hpp"
#include "interrater/detail/contingency/panels.hpp"
#include "interrater/detail/inference/main_effects.hpp"
#include "interrater/detail/inference/rater_interactions.hpp"

namespace interrater::detail {

/// T, and its second and third moments over the permutations.
struct permutation_moments {
  double statistic = 0;
  double variance = 0;
  double third = 0;
};

class gap_test {
 public:
  /// It also tests each category if `splits` is not null.
  gap_test(const totals& sums, const metric& v, double observed, const panel_list& panels,
           const rater_splits* splits)
      : sums_(&sums),
        v_(&v),
        panels_(&panels),
        pairs_(v, sums.shares),
        places_(places_by_rater(sums.shares.groups(), panels.size(),
                                [&](std::size_t panel) { return panels.raters_of(panel); })) {
    if (splits != nullptr) {
      for (const double sum : sums.split_disagreements) by_category.push_back({-sum});
      for (std::size_t slot = 0; slot < splits->rests.size(); ++slot) {
        const double total = sums.shares.of(slot / by_category.size()).total;
        indicators_.push_back({total > 0 ? sums.shares.totals()[slot] / total : 0,
                               total > 0 ? splits->rests[slot] : 1});
      }
    }
    overall.statistic = -observed * sums.mass;
    add_main_effects();
    for_each_pair([&](code_t first, code_t second, const pair_weights& weights) {
      add_pair(first, second, weights);
    });
    if (!may_be_skewed()) overall.third = 0;
  }

  /// Whether the test takes at most a few seconds.
  static bool is_affordable(const totals& sums, const metric& v, const panel_list& panels) {
    const margins& shares = sums.shares;
    double meetings = 0;
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
      meetings += square(rating_count(panels.raters_of(panel))) / 2;
    }
    const double pairs = (std::min)(meetings, square(static_cast<double>(shares.groups())) / 2);
    const double members =
        static_cast<double>(panels.members()) * static_cast<double>(shares.categories());
    return shares.is_dense() && meetings + members + pairs * v.steps(shares.categories()) <= 1e9;
  }

  permutation_moments overall;
  small_array<permutation_moments> by_category;

 private:
  /// An interaction is at most 2, which bounds the skewness.
  [[nodiscard]] bool may_be_skewed() const { return overall.variance <= 900; }

  /// What a pair's D, and its interaction's moments, are multiplied by.
  struct pair_weights {
    double on_mean, on_second, on_third;
  };

  template <class Visit>
  void for_each_pair(Visit visit) const {
    const margins& shares = sums_->shares;
    // Of w, summed over the subjects of both.
    flat_array<std::array<double, 3>> powers(shares.groups());
    flat_array<code_t> memory;
    code_t* const partners = memory.room(shares.groups() + 1);
    for (code_t first = 0; first < shares.groups(); ++first) {
      const std::span<const rater_place> places = places_[first];
      std::size_t met = 0;
      for (std::size_t i = 0; i < places.size(); ++i) {
        // In a crowd a rater's panels lie far apart. A loop that only asks for them overlaps the
        // waits.
        for (std::size_t j = i; i % 256 == 0 && j < (std::min)(i + 256, places.size()); ++j) {
          panels_->prefetch_from(places[j].row, places[j].entry);
        }
        const auto [panel, entry] = places[i];
        const std::span<const rater_entry> raters = panels_->raters_of(panel);
        const double w = one_over_pairs(rating_count(raters));
        const double amount = panels_->subjects_of(panel) * w;
        for (const rater_entry& other : raters.subspan(entry + 1)) {
          std::array<double, 3>& own = powers[other.rater];
          partners[met] = other.rater;
          met += own[0] == 0 ? 1U : 0U;
          own = {own[0] + amount, own[1] + amount * w, own[2] + amount * w * w};
        }
      }
      for (const code_t second : std::span(partners, met)) {
        const auto [w1, w2, w3] = std::exchange(powers[second], {});
        const double fewer = (std::min)(shares.of(first).total, shares.of(second).total);
        const double n = (std::max)(shares.of(first).total, shares.of(second).total);
        visit(first, second,
              pair_weights{w1, fewer > 1 ? w2 + (w1 * w1 - w2) / ((fewer - 1) * (n - 1)) : 0,
                           fewer > 1 && n > 2 ? w3 * n * n / ((n - 1) * (n - 2)) : 0});
      }
    }
  }

  void add_pair(code_t first, code_t second, const pair_weights& weights) {
    const independent_pair pair = pairs_(first, second);
    overall.statistic += weights.on_mean * pair.x.mean_of(pair.against_y);
    overall.variance += weights.on_second * interaction_variance(*v_, pair);
    if (may_be_skewed()) overall.third += weights.on_third * interaction_third_moment(*v_, pair);
    for (std::size_t k = 0; k < by_category.size(); ++k) {
      const indicator g = indicators_[first * by_category.size() + k];
      const indicator h = indicators_[second * by_category.size() + k];
      by_category[k].statistic += weights.on_mean * (g.p * h.q + g.q * h.p);
      by_category[k].variance += weights.on_second * g.second() * h.second();
      by_category[k].third += weights.on_third * g.third() * h.third();
    }
  }

  void add_main_effects() {
    const margins& shares = sums_->shares;
    const main_effects effects(shares, *panels_, pairs_.all_distances(), true);
    for (std::size_t rater = 0; rater < shares.groups(); ++rater) {
      if (shares.of(rater).total > 0) {
        overall.variance +=
            shares.of(rater).mean([&](std::size_t k) { return effects.spread(rater, k); });
      }
    }
    if (by_category.empty()) return;
    flat_array<double> leanings;
    for (const indicator& own : indicators_) leanings.push_back(own.q - own.p);
    const main_effects split_effects(shares, *panels_, leanings.span(), false);
    for (std::size_t rater = 0, slot = 0; rater < shares.groups(); ++rater) {
      for (std::size_t k = 0; k < by_category.size(); ++k, ++slot) {
        by_category[k].variance += indicators_[slot].second() / 2 * split_effects.spread(rater, k);
      }
    }
  }

  const totals* sums_;
  const metric* v_;
  const panel_list* panels_;
  rater_pairs pairs_;
  buckets<rater_place> places_;
  flat_array<indicator> indicators_;  // By slot.
};

}  // namespace interrater::detail
