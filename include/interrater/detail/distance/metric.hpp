#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "interrater/detail/distance/pair_distances.hpp"
#include "interrater/detail/distance/weight_choice.hpp"

namespace interrater::detail {

class distance_rows;
class metric;

/// The chosen weights, applied to a scale. They become a metric once the margins are known.
struct scale_weights {
  family kind = family::none;
  spacing by = spacing::rank;
  std::size_t categories = 0;
  // One of these three says how far apart the categories are.
  std::vector<double> scores{};  ///< A named family's: one finite score a category.
  std::shared_ptr<const weight_matrix> matrix{};
  std::shared_ptr<const distance_rows> distance{};
  /// Whether a far value that only subjects who are left out have may be passed over.
  bool may_pass_over = false;
  double range = 0;  ///< Of measurements, for which the scores stand in; else 0.
  int threads = 1;
  pair_distances_maker make_pairs = nullptr;
  const metric* ready = nullptr;  ///< If it is not null, many fits share this metric.
};

/// The disagreement v(k, l) = 1 - w(k, l) between categories, in [0, 1].
class metric {
 public:
  /// Which closed form its sums over pairs of categories have, if any.
  enum class form : std::uint8_t { nominal, absolute, squared, general };

  /// No weights.
  metric() = default;

  /// `expected` are the distributions whose mean distances will be wanted. The first, if there is
  /// one, says how much the subjects used have of each category.
  metric(scale_weights chosen, std::span<const distribution> expected)
      : kind_(chosen.kind), size_(chosen.categories), scores_(std::move(chosen.scores)) {
    if (kind_ == family::none) return;
    form_ = form::general;
    if (kind_ != family::matrix && kind_ != family::distance) {
      set_scores(chosen, expected.empty() ? std::span<const double>() : expected[0].amounts);
    }
    if (form_ == form::general) pairs_ = chosen.make_pairs(chosen, scores_, expected);
  }

  /// The same disagreements between some of the categories, which then count from 0.
  [[nodiscard]] metric restricted_to(std::span<const code_t> categories) const {
    metric part;
    part.kind_ = kind_;
    part.form_ = form_;
    part.size_ = categories.size();
    part.unit_ = unit_;
    if (form_ == form::general) {
      part.pairs_ = pairs_->restricted(pairs_, categories);
    } else if (form_ != form::nominal) {
      for (const code_t k : categories) part.scores_.push_back(scores_[k]);
    }
    return part;
  }

  double operator()(std::size_t k, std::size_t l) const {
    if (form_ == form::nominal) return k != l ? 1 : 0;
    if (form_ == form::absolute) return unit_ * std::abs(scores_[k] - scores_[l]);
    if (form_ == form::squared) return unit_ * square(scores_[k] - scores_[l]);
    return pairs_->at(k, l);
  }

  [[nodiscard]] family kind() const { return kind_; }
  [[nodiscard]] form shape() const { return form_; }
  [[nodiscard]] bool is_symmetric() const { return !pairs_ || pairs_->is_symmetric(); }

  /// In the absolute and squared forms, v is `unit()` times the distance of scores, or its square.
  [[nodiscard]] double score(std::size_t k) const { return scores_[k]; }
  [[nodiscard]] double unit() const { return unit_; }

  /// Only in the general form.
  [[nodiscard]] const pair_distances& pairs() const { return *pairs_; }

  /// The mean of v over all ordered pairs of the scale's categories.
  [[nodiscard]] double mean(std::size_t categories) const {
    if (form_ == form::nominal) return 1 - 1 / static_cast<double>(categories);
    return pairs_ ? pairs_->mean() : mean_;
  }

  /// The steps that a sum over all pairs of this many categories takes.
  [[nodiscard]] double steps(std::size_t categories) const {
    const auto count = static_cast<double>(categories);
    return form_ == form::general ? square(count) : count;
  }

  /// Mid-ranks follow the ratings in each category; other scores stay as they are.
  void follow(std::span<const double> totals) {
    if (kind_ != family::midranks) return;
    double below = 0;
    for (std::size_t k = 0; k < size_; ++k) {
      scores_[k] = below + totals[k] / 2;
      below += totals[k];
    }
    normalise();
  }

 private:
  void set_scores(const scale_weights& chosen, std::span<const double> totals) {
    if (chosen.may_pass_over) pass_over_far_values(totals);
    const bool monotone = std::is_sorted(scores_.begin(), scores_.end()) ||
                          std::is_sorted(scores_.rbegin(), scores_.rend());
    if (kind_ == family::quadratic || kind_ == family::midranks) form_ = form::squared;
    if (kind_ == family::linear && monotone) form_ = form::absolute;
    const auto [lowest, highest] = std::minmax_element(scores_.begin(), scores_.end());
    const double shrink = chosen.range > 0 ? (*highest - *lowest) / chosen.range : 1;
    kind_ == family::midranks ? follow(totals) : normalise();
    unit_ *= square(shrink);
  }

  /// Disagreements are divided by the largest. A code such as 1e100, in a subject who is left out,
  /// would leave nothing of those that occur, so it is moved to the nearest value that is used.
  void pass_over_far_values(std::span<const double> totals) {
    double low = (std::numeric_limits<double>::max)();
    double high = -low;
    for (std::size_t k = 0; k < size_; ++k) {
      if (totals[k] == 0) continue;
      low = (std::min)(low, scores_[k]);
      high = (std::max)(high, scores_[k]);
    }
    const double limit = (high - low) * 0x1p20;
    for (double& score : scores_) {
      if (limit > 0 && (score - high > limit || low - score > limit)) {
        score = std::clamp(score, low, high);
      }
    }
  }

  void normalise() {
    if (kind_ == family::circular || kind_ == family::ordinal) return;
    // The other families ignore the unit. A power of two changes no digit, and keeps squares in
    // range.
    const auto [lowest, highest] = std::minmax_element(scores_.begin(), scores_.end());
    int exponent = 0;
    std::frexp((std::max)(-*lowest, *highest), &exponent);
    const double factor = std::ldexp(1.0, -(std::max)(exponent, -1000));
    for (double& each : scores_) each *= factor;
    if (form_ == form::general) return;
    const double largest =
        form_ == form::absolute ? *highest - *lowest : square(*highest - *lowest);
    unit_ = largest > 0 ? 1 / largest : 0;
    mean_ = 2 * sum_over_pairs(*lowest) * unit_ / square(static_cast<double>(size_));
  }

  /// Of the absolute or squared distances of the scores, over unordered pairs.
  [[nodiscard]] double sum_over_pairs(double lowest) const {
    const auto count = static_cast<double>(size_);
    double sum = 0;
    if (form_ == form::absolute) {
      for (std::size_t k = 1; k < size_; ++k) {
        const auto below = static_cast<double>(k);
        sum += below * (count - below) * std::abs(scores_[k] - scores_[k - 1]);
      }
      return sum;
    }
    double centre = 0;
    for (const double each : scores_) centre += each - lowest;
    centre /= count;
    for (const double each : scores_) sum += square(each - lowest - centre);
    return count * sum;
  }

  family kind_ = family::none;
  form form_ = form::nominal;
  std::size_t size_ = 0;
  std::vector<double> scores_;
  double unit_ = 1;
  double mean_ = 0;
  std::shared_ptr<const pair_distances> pairs_;
};

}  // namespace interrater::detail
