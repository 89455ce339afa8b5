#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "interrater/detail/distance/distribution.hpp"
#include "interrater/detail/distance/weight_choice.hpp"
#include "interrater/detail/support/refuse.hpp"

namespace interrater::detail {

inline void check_weights_cost(double steps) {
  check_work(steps, "with so many categories these weights",
             "round the ratings, or use no, linear or quadratic weights");
}

/// Disagreements in [0, 1] whose sums have no closed form, and so take every pair of categories.
/// Their code is in `all_pairs`, which only programs that name such weights compile.
class pair_distances {
 public:
  pair_distances() = default;
  pair_distances(const pair_distances&) = delete;
  pair_distances& operator=(const pair_distances&) = delete;
  virtual ~pair_distances() = default;

  [[nodiscard]] double at(std::size_t k, std::size_t l) const {
    return table_ ? table_->disagreements[k * table_->size + l] : computed(k, l);
  }

  [[nodiscard]] bool is_symmetric() const { return !table_ || !table_->asymmetry; }

  /// See the free functions of these names.
  virtual void mean_distances(const distribution& of, std::span<double> out,
                              bool transposed) const = 0;
  [[nodiscard]] virtual double interaction_variance(const independent_pair& pair) const = 0;
  [[nodiscard]] virtual double interaction_third_moment(const independent_pair& pair) const = 0;

  /// Over all ordered pairs of categories.
  [[nodiscard]] virtual double mean() const = 0;
  /// Of the caller's distance.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Those between some of the categories. `self` owns this.
  [[nodiscard]] virtual std::shared_ptr<const pair_distances> restricted(
      const std::shared_ptr<const pair_distances>& self,
      std::span<const code_t> categories) const = 0;

 protected:
  [[nodiscard]] virtual double computed(std::size_t k, std::size_t l) const = 0;

  std::shared_ptr<const weight_matrix> table_;  ///< Null on a long scale.
};

}  // namespace interrater::detail
