#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "interrater/core/numbers.hpp"

namespace interrater::detail {

/// Sorts `labels`, which belong to the codes from 1, and drops those that `position` marks as
/// `absent`. Afterwards `position[code]` is where the label of `code` stands.
template <class Label>
void sort_labels(std::vector<Label>& labels, std::vector<code_t>& position) {
  std::vector<code_t> order;
  order.reserve(labels.size());
  for (code_t code = 1; code < position.size(); ++code) {
    if (position[code] != absent) order.push_back(code);
  }
  const auto before = [&known = std::as_const(labels)](code_t a, code_t b) {
    return known[a - 1] < known[b - 1];
  };
  if (!std::is_sorted(order.begin(), order.end(), before))
    std::sort(order.begin(), order.end(), before);

  std::vector<Label> sorted;
  sorted.reserve(order.size());
  for (const code_t code : order) {
    position[code] = static_cast<code_t>(sorted.size());
    sorted.push_back(std::move(labels[code - 1]));
  }
  labels = std::move(sorted);
}

/// Sorts all of `labels`, and returns where the label of each code stands.
template <class Label>
std::vector<code_t> sort_labels(std::vector<Label>& labels) {
  std::vector<code_t> position(labels.size() + 1);
  position[no_rating] = absent;
  sort_labels(labels, position);
  return position;
}

}  // namespace interrater::detail
