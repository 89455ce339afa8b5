#pragma once

#include <cstddef>
#include <vector>

#include "interrater/coefficients/binary_split.hpp"
#include "interrater/coefficients/fit.hpp"
#include "interrater/coefficients/pooled_chance.hpp"

namespace interrater::detail {

/// Fleiss' kappa of each category against the rest. With p its share and q that of the rest,
/// De = 2 p q.
inline std::vector<category_terms> pooled_categories(const fit<count_entry>& fitted) {
  const pattern_list<count_entry>& patterns = fitted.data->patterns;
  const distribution pooled = fitted.shares.of(0);
  std::vector<category_terms> categories(pooled.size());
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const double m = fitted.terms[i].ratings;
    const double weight = patterns.frequency(i) * per_split_pair(m);
    for (const count_entry& entry : patterns[i]) {
      categories[entry.category].observed += weight * entry.count * (m - entry.count);
    }
  }

  struct split {
    double p, q;
    split_influence influence;
  };
  std::vector<split> splits(pooled.size());
  std::vector<double> rest(pooled.size());
  other_shares(pooled, rest);
  const null_design design(fitted);
  for (std::size_t k = 0; k < categories.size(); ++k) {
    const double p = pooled.amounts[k] / pooled.total;
    const double q = rest[k];
    category_terms& category = categories[k];
    category.observed /= fitted.mass;
    category.chance = 2 * p * q;
    category.null_variance = design.pair + design.single * square(q - p) / (2 * category.chance);
    splits[k] = {p, q, {category, fitted.data->subjects, fitted.mass}};
  }

  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const double m = fitted.terms[i].ratings;
    const double per_pair = per_split_pair(m);
    for (const count_entry& entry : patterns[i]) {
      auto& [p, q, influence] = splits[entry.category];
      const double others = m - entry.count;
      const double above_share = (entry.count * q - others * p) * fitted.terms[i].unit;
      influence.add(patterns.frequency(i), m >= 2, per_pair * entry.count * others,
                    2 * (q - p) * above_share);
    }
  }
  for (std::size_t k = 0; k < categories.size(); ++k) {
    auto& [p, q, influence] = splits[k];
    influence.finish(2 * (q - p) * -p, categories[k]);
  }
  return categories;
}

}  // namespace interrater::detail
