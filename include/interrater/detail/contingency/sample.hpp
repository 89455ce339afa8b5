#pragma once

// From a census to the subjects that a coefficient uses.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "interrater/choices.hpp"
#include "interrater/detail/contingency/census.hpp"
#include "interrater/detail/contingency/pattern_maker.hpp"
#include "interrater/detail/contingency/sample_size.hpp"
#include "interrater/detail/encoding/category_order.hpp"
#include "interrater/detail/support/refuse.hpp"
#include "interrater/detail/support/sort_by_key.hpp"

namespace interrater::detail {

/// The subjects used, as patterns. Categories count from 0, in the order of the scale, and no entry
/// is a missing rating.
template <class Entry>
struct sample {
  pattern_list<Entry> patterns{};
  flat_array<code_t> pattern_of_subject{};  ///< `absent` for a subject who is left out.
  std::size_t categories = 0;
  sample_size size{};
  int exponent = 0;  ///< Tiny fractional frequencies were multiplied by 2^exponent.
};

/// The rows that `order` points to, as patterns; equal neighbours become one. If `new_position` is
/// not empty, it is told where each went.
template <class Entry, class Stored>
pattern_list<Entry> merge_neighbours(const pattern_list<Stored>& rows, std::span<const keyed> order,
                                     pattern_maker<Entry>& maker, std::size_t longest,
                                     std::span<code_t> new_position) {
  std::size_t distinct = 1;
  for (std::size_t i = 1; i < order.size(); ++i) {
    distinct += order[i].key != order[i - 1].key ? 1U : 0U;
  }
  pattern_list<Entry> patterns;
  patterns.reserve(distinct + 1, (std::min)(rows.entry_count(), distinct * longest) + longest + 1);

  const auto ahead = [&](std::size_t i) { return order[(std::min)(i, order.size() - 1)].position; };
  code_t last = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (order.size() > 4096) rows.expect(ahead(i + 16), ahead(i + 8));
    const std::span<const Stored> row = rows[order[i].position];
    bool repeat = i > 0 && order[i].key == order[i - 1].key;
    if (!repeat || !pattern_maker<Entry>::is_exact(order[i].key)) {
      patterns.reserve(1, longest + 1);
      Entry* const pattern = patterns.next();
      const std::size_t length = maker.write(row, order[i].key, pattern);
      repeat = repeat && same_pattern<Entry>(patterns[last], {pattern, length});
      if (!repeat) last = patterns.keep(length, 0);
    }
    patterns.add_frequency(last, rows.frequency(order[i].position));
    if (!new_position.empty()) new_position[order[i].position] = last;
  }
  return patterns;
}

/// Applies the rule for missing ratings to `rows`, which are those of `subjects` or stand in for
/// them.
template <class Entry, class Stored>
INTERRATER_NOINLINE sample<Entry> select_subjects(pattern_list<Stored> rows, census& subjects,
                                                  std::span<const code_t> category_of,
                                                  std::size_t categories,
                                                  const counting_rules& rules) {
  sample<Entry> used{
      {}, std::move(subjects.row_of_subject), categories, sample_size(subjects, rules)};
  rows.renumber(category_of);
  pattern_maker<Entry> maker(categories, subjects.raters);
  flat_array<keyed, 64> order;
  keyed* const chosen = order.room(rows.size());
  sample_size size = used.size;
  for (code_t i = 0; i < rows.size(); ++i) {
    const auto [key, ratings] = maker.summarise(rows[i]);
    chosen[order.size()] = {key, i};
    order.keep(size.add(ratings, rows.frequency(i)) ? 1 : 0);
  }
  size.check(rules);
  used.size = size;
  if (subjects.needs_order) sort_by_key(order.span());

  const auto longest = static_cast<std::size_t>(
      names_raters<Entry> ? size.most_ratings
                          : std::min<std::uint64_t>(size.most_ratings, categories));
  flat_array<code_t> new_position(used.pattern_of_subject.empty() ? 0 : rows.size(), absent);
  used.patterns = merge_neighbours(rows, order.span(), maker, longest, new_position.span());
  for (code_t& position : used.pattern_of_subject) position = new_position[position];
  if (size.subjects < 0x1p-100) {
    // Only the proportions of fractional counts matter, and products of these would underflow.
    used.exponent = -std::ilogb(size.subjects);
    used.patterns.scale_frequencies(used.exponent);
    used.size.subjects = std::ldexp(size.subjects, used.exponent);
  }
  return used;
}

/// The same for rows that keep their order.
template <class Entry>
sample<Entry> select_in_order(census all, std::span<const code_t> category_of,
                              std::size_t categories, const counting_rules& rules) {
  all.needs_order = false;
  return select_subjects<Entry>(std::move(all.rows), all, category_of, categories, rules);
}

}  // namespace interrater::detail
