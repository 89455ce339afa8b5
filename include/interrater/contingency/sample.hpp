#pragma once

// From a census to the subjects that a coefficient uses.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "interrater/contingency/canonical_order.hpp"
#include "interrater/contingency/census.hpp"
#include "interrater/core/choices.hpp"
#include "interrater/core/errors.hpp"
#include "interrater/encoding/category_order.hpp"
#include "interrater/input/by_subject.hpp"

namespace interrater::detail {

/// The subjects used, as distinct patterns in canonical order. Categories count from 0, in the
/// order of the scale, and no entry is a missing rating.
template <class Entry>
struct sample {
  pattern_list<Entry> patterns;
  std::vector<code_t> pattern_of_subject;  ///< `absent` for a subject who is left out.
  std::size_t categories = 0;
  std::uint64_t raters = 0;
  double subjects = 0;
  double dropped = 0;
  bool whole_counts = true;  ///< Fractional counts are no sample size.
};

/// Rewrites pattern `i` over categories, without its missing ratings.
template <class Entry>
void recode(pattern_list<Entry>& patterns, std::size_t i, std::span<const code_t> category_of) {
  const std::span<Entry> pattern = patterns.edit(i);
  std::size_t length = 0;
  for (Entry entry : pattern) {
    entry.category = category_of[entry.category];
    pattern[length] = entry;
    length += entry.category != absent ? 1U : 0U;
  }
  patterns.shorten(i, length);
  if constexpr (!names_raters<Entry>) sort_by_category(pattern.first(length));
}

[[noreturn]] inline void refuse_empty_sample(double subjects, double most_ratings,
                                             std::uint64_t raters) {
  if (subjects == 0) refuse({"there is no subject; pass at least one with two ratings"});
  if (most_ratings == 0)
    refuse({"no subject is usable: every rating of all ", subjects, " is missing"});
  check_rater_count(static_cast<double>(raters));
  if (most_ratings < 2) {
    refuse({"no subject is usable: none of the ", subjects, " has ratings by at least two raters"});
  }
  refuse(
      {"no subject was rated by every rater: there are ", raters, " raters, and at most ",
       most_ratings,
       " rated the same subject; set .missing = missing::available to use the ratings there are"});
}

template <class Entry>
sample<Entry> select_subjects(census<Entry> counts, std::span<const code_t> category_of,
                              std::size_t categories, missing rule) {
  sample<Entry> used{.patterns = {},
                     .pattern_of_subject = std::move(counts.pattern_of_subject),
                     .categories = categories,
                     .raters = counts.raters,
                     .whole_counts = counts.whole_counts};
  const double to_pair =
      rule == missing::listwise ? (std::max)(static_cast<double>(counts.raters), 2.0) : 2;
  const double to_keep = rule == missing::gwet ? 1 : to_pair;

  std::vector<keyed_pattern> chosen;
  chosen.reserve(counts.patterns.size());
  pattern_bounds bounds{.category = categories - 1,
                        .qualifier = counts.raters - (names_raters<Entry> ? 1 : 0)};
  double most_ratings = 0;
  for (code_t i = 0; i < counts.patterns.size(); ++i) {
    recode(counts.patterns, i, category_of);
    const double ratings = rating_count(counts.patterns[i]);
    most_ratings = (std::max)(most_ratings, ratings);
    if (ratings >= to_keep) {
      chosen.push_back({0, i});
      used.subjects += counts.patterns.frequency(i);
      bounds.length = std::max<std::uint64_t>(bounds.length, counts.patterns[i].size());
    } else {
      used.dropped += counts.patterns.frequency(i);
    }
  }
  if (most_ratings < to_pair)
    refuse_empty_sample(used.subjects + used.dropped, most_ratings, counts.raters);

  std::vector<code_t> new_position(used.pattern_of_subject.empty() ? 0 : counts.patterns.size(),
                                   absent);
  used.patterns = in_canonical_order(counts.patterns, std::move(chosen), bounds, new_position);
  for (code_t& position : used.pattern_of_subject) position = new_position[position];
  return used;
}

/// Draws the sample, and leaves the categories in `counted.labels`: the declared ones, or else all
/// that were seen, in dropped subjects too, sorted.
template <class Entry, class Label, class Rater>
sample<Entry> select_subjects(labelled_census<Entry, Label, Rater>& counted, missing rule) {
  std::vector<code_t> category_of =
      codes_in_use(counted.counts.patterns, counted.labels.size() + 1);
  if (counted.labels_declared) {
    for (code_t code = 1; code < category_of.size(); ++code) category_of[code] = code - 1;
  } else {
    sort_labels(counted.labels, category_of);
  }
  return select_subjects(std::move(counted.counts), category_of, counted.labels.size(), rule);
}

}  // namespace interrater::detail
