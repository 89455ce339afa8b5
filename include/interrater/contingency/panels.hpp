#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "interrater/contingency/patterns.hpp"
#include "interrater/core/hash.hpp"
#include "interrater/core/sort_by_key.hpp"

namespace interrater::detail {

/// The positions of the patterns, in groups that have the same raters.
class panels {
 public:
  panels(const pattern_list<rater_entry>& patterns, bool all_alike)
      : order_(patterns.size()), begins_{0} {
    for (code_t i = 0; i < order_.size(); ++i) order_[i] = i;
    if (!all_alike) group(patterns);
    begins_.push_back(static_cast<code_t>(order_.size()));
  }

  [[nodiscard]] std::size_t size() const { return begins_.size() - 1; }
  std::span<const code_t> operator[](std::size_t panel) const {
    return {order_.data() + begins_[panel], begins_[panel + 1] - begins_[panel]};
  }

 private:
  // Sorting by a hash brings equal panels together.
  INTERRATER_NOINLINE void group(const pattern_list<rater_entry>& patterns) {
    std::vector<keyed> sorted(patterns.size());
    for (code_t i = 0; i < sorted.size(); ++i) {
      std::uint64_t hash = 0;
      for (const rater_entry& entry : patterns[i]) hash += random_term(entry.rater);
      sorted[i] = {hash, i};
    }
    sort_by_key(sorted);
    const auto same_rater = [](const rater_entry& a, const rater_entry& b) {
      return a.rater == b.rater;
    };
    for (code_t i = 0; i < sorted.size(); ++i) {
      order_[i] = sorted[i].position;
      if (i == 0) continue;
      const std::span<const rater_entry> last = patterns[order_[i - 1]];
      const std::span<const rater_entry> next = patterns[order_[i]];
      if (sorted[i - 1].key != sorted[i].key ||
          !std::equal(last.begin(), last.end(), next.begin(), next.end(), same_rater)) {
        begins_.push_back(i);
      }
    }
  }

  std::vector<code_t> order_;
  std::vector<code_t> begins_;
};

}  // namespace interrater::detail
