#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "interrater/detail/contingency/count_blocks.hpp"
#include "interrater/detail/reading/encode_wide.hpp"
#include "interrater/detail/reading/labelled_census.hpp"
#include "interrater/detail/reading/window_source.hpp"
#include "interrater/detail/support/layout.hpp"

namespace interrater::detail {

/// A layout whose `reader()` gives a wide_reader.
template <class Layout>
concept wide_layout = requires(const Layout& ratings) { ratings.reader(); };

/// Nothing if the labels fit no window, or lie outside the declared scale: the dictionary then says
/// where.
template <word_label Label>
INTERRATER_NOINLINE std::optional<labelled_census<Label>> census_in_window(
    const std::shared_ptr<const number_reader<Label>>& reader, const request<Label>& asked) {
  for (const survey how : {survey::sample, survey::all}) {
    window_finder<Label> finder(asked.missing_value->label());
    const auto source = find_window(reader, finder, how);
    if (!source) break;
    census subjects;
    subjects.blocks = source;
    subjects.raters = source->shape.raters;
    if (!count_blocks(subjects, asked)) continue;
    code_t outside = no_rating;
    coded_scale<Label> scale = scale_of(
        source->frame().labels(), codes_in_use(subjects, source->shape.codes()), asked, outside);
    if (outside != no_rating) break;
    return labelled_census<Label>{std::move(subjects), std::move(scale)};
  }
  return std::nullopt;
}

template <class Label, bool Numbers>
INTERRATER_NOINLINE labelled_census<Label> wide_census(
    const std::shared_ptr<const wide_reader<Label, Numbers>>& reader, const request<Label>& asked) {
  encoder<Label> codes = asked.make_encoder();
  if constexpr (Numbers) {
    const bool may_be_large =
        reader->subjects == 0 || !is_tiny(reader->ratings(), reader->subjects);
    if (may_be_large && reader->traits.can_repeat) {
      if (auto counted = census_in_window(reader, asked)) return std::move(*counted);
    }
  }
  labelled_census<Label> counted{encode_wide(reader, asked, codes), {}};
  if (!count_blocks(counted.subjects, asked)) refuse_changed_ratings();
  counted.scale = scale_of(codes);
  return counted;
}

template <class Reader, class... Arguments>
std::shared_ptr<const typename Reader::base> make_reader(Arguments&&... arguments) {
  return std::make_shared<Reader>(std::forward<Arguments>(arguments)...);
}

template <wide_layout Layout, class Label>
labelled_census<Label> take_census(const Layout& ratings, const request<Label>& asked) {
  return wide_census(ratings.reader(), asked);
}

}  // namespace interrater::detail
