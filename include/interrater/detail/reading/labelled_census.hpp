#pragma once

// Each layout has an overload of `take_census(layout, request)`, which returns a labelled_census.

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "interrater/detail/contingency/census.hpp"
#include "interrater/detail/encoding/category_order.hpp"
#include "interrater/detail/encoding/encoder.hpp"
#include "interrater/detail/support/layout.hpp"
#include "interrater/detail/support/subject_list.hpp"

namespace interrater::detail {

template <class Label>
struct request : counting_rules {
  const category_list<Label>* categories;
  const missing_label<Label>* missing_value;

  [[nodiscard]] encoder<Label> make_encoder() const { return {*categories, *missing_value}; }
};

/// The categories in their order, and which of them each code is.
template <class Label>
struct coded_scale {
  std::vector<Label> categories;
  small_array<code_t> category_of;  ///< `absent` for no rating, and for a code that no one has.
  scale_origin origin = scale_origin::inferred;
};

/// The scale whose categories have the codes from 1.
template <class Label>
coded_scale<Label> scale_in_order(std::vector<Label> categories, scale_origin origin) {
  small_array<code_t> category_of(categories.size() + 1, absent);
  for (code_t code = 1; code < category_of.size(); ++code) category_of[code] = code - 1;
  return {std::move(categories), std::move(category_of), origin};
}

/// The declared scale; or else those `labels`, of the codes from 1, that are `in_use`, sorted. Such
/// a code keeps the category `absent` if it lies outside the declared scale.
template <class Label>
coded_scale<Label> scale_of(std::vector<Label> labels, small_array<code_t> in_use,
                            const request<Label>& asked, code_t& code_outside) {
  code_outside = no_rating;
  if (asked.categories->labels().empty()) {
    sort_labels(labels, in_use.span());
    return {std::move(labels), std::move(in_use)};
  }
  encoder<Label> declared = asked.make_encoder();
  for (code_t code = 1; code < in_use.size() && code_outside == no_rating; ++code) {
    if (in_use[code] == absent) continue;
    const code_t place = declared.code_of(labels[code - 1]);
    if (declared.is_outside_scale(place)) code_outside = code;
    in_use[code] = place - 1;
  }
  return {declared.take_labels(), std::move(in_use), scale_origin::declared};
}

/// The scale of ratings that `codes` has encoded, and checked against its declared categories.
template <class Label>
coded_scale<Label> scale_of(encoder<Label>& codes) {
  const scale_origin origin = codes.has_scale() ? scale_origin::declared : scale_origin::inferred;
  coded_scale<Label> scale = scale_in_order(codes.take_labels(), origin);
  if (origin == scale_origin::inferred) sort_labels(scale.categories, scale.category_of.span());
  return scale;
}

/// `Stored` is the type of `entries`, which take the place of rows where a layout has none.
template <class Label, class Stored = code_t, class Rater = std::size_t>
struct labelled_census {
  census subjects{};
  coded_scale<Label> scale;
  pattern_list<Stored> entries{};
  std::vector<Rater> rater_ids{};                     ///< Empty where raters are positions.
  std::shared_ptr<const subject_list> subject_ids{};  ///< Null where subjects are positions.
  std::string lone_rater_id{};                        ///< As a message shows it.
  bool has_gaps = false;                ///< Whether long format, read by rater, lacks a rating.
  flat_array<code_t> subject_of_row{};  ///< With `keep_rows`; `absent` for a row with no rating.
};

}  // namespace interrater::detail
