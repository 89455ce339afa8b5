#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "interrater/detail/distance/distance_survey.hpp"
#include "interrater/detail/distance/metric.hpp"
#include "interrater/detail/distance/named_distances.hpp"

namespace interrater::detail {

/// The sums over all pairs of categories: from a table on a short scale, and else from a function,
/// with memory in proportion to the scale.
class all_pairs final : public pair_distances {
 public:
  static constexpr std::size_t max_tabulated = 512;

  explicit all_pairs(std::shared_ptr<const weight_matrix> matrix) : size_(matrix->size) {
    table_ = std::move(matrix);
  }

  /// Divides `rows` by their largest. The mean distances from `expected` are found on the way.
  INTERRATER_NOINLINE all_pairs(std::shared_ptr<const distance_rows> rows, std::size_t size,
                                std::span<const distribution> expected, int threads)
      : size_(size), rows_(std::move(rows)) {
    check_weights_cost(square(static_cast<double>(size)));
    small_array<code_t> scale(size);
    std::iota(scale.begin(), scale.end(), 0);
    weight_matrix table{size, std::vector<double>(size <= max_tabulated ? size * size : 0)};
    for (const distribution& each : expected) {
      if (size > max_tabulated && each.size() == size && profile_of(each) == nullptr) {
        survey_.profiles.emplace_back(each);
      }
    }
    survey_ = survey_distances(*rows_, scale.span(), survey_, threads,
                               size <= max_tabulated ? table.disagreements.data() : nullptr);
    if (!rows_->name.empty()) check_distances(*rows_, static_cast<code_t>(size), survey_.largest);
    scale_to_one(std::move(table));
  }

  /// Those of `whole` between some of its categories.
  all_pairs(const std::shared_ptr<const pair_distances>& whole, const weight_matrix* its_table,
            std::span<const code_t> categories)
      : size_(categories.size()), survey_{.largest = 1} {
    if (size_ > max_tabulated && whole->is_symmetric()) {
      rows_ = rows_of(std::vector(categories.begin(), categories.end()),
                      [whole](code_t k, code_t l) { return whole->at(k, l); });
      return;
    }
    weight_matrix table{.size = size_,
                        .asymmetry = its_table != nullptr ? its_table->asymmetry : std::nullopt};
    for (const code_t k : categories) {
      for (const code_t l : categories) table.disagreements.push_back(whole->at(k, l));
    }
    table_ = std::make_shared<weight_matrix>(std::move(table));
  }

  void mean_distances(const distribution& of, std::span<double> out,
                      bool transposed) const override {
    if (const distance_profile* const known = profile_of(of)) {
      std::copy(known->means.begin(), known->means.end(), out.begin());
      return;
    }
    std::fill(out.begin(), out.end(), 0.0);
    small_array<double> memory;
    double* const buffer = memory.room(of.size());
    for (std::size_t i = 0; i < of.size(); ++i) {
      if (!transposed && !is_symmetric()) {
        out[i] = of.mean_of({row_of(of.categories[i], of.categories, buffer), of.size()});
      } else if (of.amounts[i] != 0) {
        add_multiple(out.data(), of.amounts[i] / of.total,
                     row_of(of.categories[i], of.categories, buffer), of.size());
      }
    }
  }

  [[nodiscard]] double interaction_variance(const independent_pair& pair) const override {
    const std::optional<double> quickly = interaction_from_squares(pair);
    return quickly ? *quickly : interaction_by_pairs<2>(pair);
  }

  [[nodiscard]] double interaction_third_moment(const independent_pair& pair) const override {
    return interaction_by_pairs<3>(pair);
  }

  [[nodiscard]] double mean() const override {
    return rows_ ? 2 * survey_.sum * unit() / square(static_cast<double>(size_)) : table_->mean;
  }

  [[nodiscard]] std::string_view name() const override { return rows_->name; }

  [[nodiscard]] std::shared_ptr<const pair_distances> restricted(
      const std::shared_ptr<const pair_distances>& self,
      std::span<const code_t> categories) const override {
    return std::make_shared<all_pairs>(self, table_.get(), categories);
  }

 private:
  [[nodiscard]] double computed(std::size_t k, std::size_t l) const override {
    return k != l ? rows_->at(static_cast<code_t>(k), static_cast<code_t>(l)) * unit() : 0;
  }

  /// From category k to each of `to`, which ascend. They are in `buffer`, or in the table.
  [[nodiscard]] const double* row_of(code_t k, std::span<const code_t> to, double* buffer) const {
    if (table_ && to.size() == size_) return &table_->disagreements[k * size_];
    if (table_) {
      for (std::size_t j = 0; j < to.size(); ++j) buffer[j] = at(k, to[j]);
    } else {
      rows_->fill(k, to, buffer);
      for (std::size_t j = 0; j < to.size(); ++j) buffer[j] *= to[j] != k ? unit() : 0;
    }
    return buffer;
  }

  /// Null unless `of` was expected.
  [[nodiscard]] const distance_profile* profile_of(const distribution& of) const {
    const auto found = std::find_if(survey_.profiles.begin(), survey_.profiles.end(),
                                    [&](const distance_profile& each) { return each.is_of(of); });
    return found != survey_.profiles.end() ? &*found : nullptr;
  }

  /// The mean of a power of the interaction, over all pairs of categories (Fleiss, Cohen and
  /// Everitt 1969).
  template <int Power>
  [[nodiscard]] double interaction_by_pairs(const independent_pair& pair) const {
    const double overall = pair.x.mean_of(pair.against_y);
    small_array<double> memory;
    double* const buffer = memory.room(pair.y.size());
    return pair.x.mean([&](std::size_t i) {
      if (pair.x.amounts[i] == 0) return 0.0;
      const double* const row = row_of(pair.x.categories[i], pair.y.categories, buffer);
      const double effect = pair.against_y[i] - overall;
      const auto term = [=, amounts = pair.y.amounts.data(),
                         effects = pair.against_x.data()](std::size_t j) {
        const double centred = effect - (row[j] - effects[j]);
        // What rounding leaves of an exact 0 would make z a ratio of two errors.
        const double weight =
            std::abs(centred) <= 8 * epsilon * (row[j] + overall) ? 0 : amounts[j];
        return weight * square(centred) * (Power == 3 ? centred : 1);
      };
      return vectorised<sum_exactly<decltype(term)>>(pair.y.size(), term) / pair.y.total;
    });
  }

  /// The same variance from the mean of v^2, where that is known and the difference keeps its
  /// digits.
  [[nodiscard]] std::optional<double> interaction_from_squares(const independent_pair& pair) const {
    const distance_profile* const known = profile_of(pair.y);
    if (known == nullptr) return std::nullopt;
    const double squares = pair.x.mean_of(known->mean_squares.span());
    const double variance = squares - square(pair.x.mean_of(pair.against_y)) -
                            pair.x.variance([&](std::size_t j) { return pair.against_y[j]; }) -
                            pair.y.variance([&](std::size_t j) { return pair.against_x[j]; });
    return variance > 1e-5 * squares ? std::optional(variance) : std::nullopt;
  }
  [[nodiscard]] double unit() const { return survey_.largest > 0 ? 1 / survey_.largest : 0; }

  void scale_to_one(weight_matrix table) {
    for (distance_profile& own : survey_.profiles) {
      for (double& each : own.means) each *= unit();
      for (double& each : own.mean_squares) each *= unit() * unit();
    }
    if (size_ > max_tabulated) return;
    std::vector<double>& cells = table.disagreements;
    for (std::size_t k = 0; k < size_ && survey_.largest > 0; ++k) {
      for (std::size_t l = 0; l < k; ++l) {
        cells[l * size_ + k] = cells[k * size_ + l] /= survey_.largest;
      }
    }
    table_ = std::make_shared<weight_matrix>(std::move(table));
  }

  std::size_t size_;

  std::shared_ptr<const distance_rows> rows_;
  distance_survey survey_;
};

/// The `pair_distances_maker` of every choice of weights that may need one.
inline std::shared_ptr<const pair_distances> make_all_pairs(
    const scale_weights& chosen, const std::vector<double>& scores,
    std::span<const distribution> expected) {
  if (chosen.kind == family::matrix) return std::make_shared<all_pairs>(chosen.matrix);
  return std::make_shared<all_pairs>(
      chosen.distance ? chosen.distance : named_distances(chosen.kind, scores), chosen.categories,
      expected, chosen.threads);
}

}  // namespace interrater::detail
