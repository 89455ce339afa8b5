#pragma once

#include <cstddef>
#include <span>

#include "interrater/contingency/patterns.hpp"
#include "interrater/core/buffer.hpp"
#include "interrater/core/numbers.hpp"

namespace interrater::detail {

/// Counts one subject's ratings by category, in time that follows the ratings alone. A result
/// lists the categories as they were first met, and holds until the next call.
class pool {
 public:
  /// `category(i)` is below `categories` for each `i` below `ratings`. Category `skipped` is left
  /// out.
  template <class Category>
  std::span<count_entry> count(std::size_t ratings, std::size_t categories, Category category,
                               code_t skipped = absent) {
    code_t* const counts = counts_.at_least(categories);
    count_entry* const met = met_.at_least(ratings + 1);
    std::size_t distinct = 0;
    for (std::size_t i = 0; i < ratings; ++i) {
      const code_t each = category(i);
      met[distinct].category = each;  // Overwritten unless it is new: no branch to mispredict.
      distinct += static_cast<std::size_t>((counts[each]++ == 0) & (each != skipped));
    }
    for (std::size_t i = 0; i < distinct; ++i) {
      met[i].count = counts[met[i].category];
      counts[met[i].category] = 0;
    }
    return {met, distinct};
  }

  std::span<count_entry> count(std::span<const rater_entry> pattern, std::size_t categories,
                               code_t skipped = absent) {
    return count(
        pattern.size(), categories, [&](std::size_t i) { return pattern[i].category; }, skipped);
  }

 private:
  buffer<code_t> counts_;
  buffer<count_entry> met_;
};

}  // namespace interrater::detail
