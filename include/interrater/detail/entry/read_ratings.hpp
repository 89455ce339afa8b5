#pragma once

// From any layout and the caller's options to the subjects that a coefficient uses.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interrater/detail/distance/apply_weights.hpp"
#include "interrater/detail/encoding/ambiguous_labels.hpp"
#include "interrater/detail/reading/labelled_census.hpp"
#include "interrater/detail/reading/measured_slices.hpp"
#include "interrater/detail/sums/listed_subjects.hpp"
#include "interrater/detail/sums/streamed_subjects.hpp"
#include "interrater/detail/sums/tabled_subjects.hpp"
#include "interrater/options.hpp"

namespace interrater::detail {

template <class Layout>
using options_for = options<layout_label_t<Layout>>;

/// What `.weights` or `.distance` asks for.
template <class Label>
weight_choice weights_of(const options<Label>& chosen) {
  if (!chosen.distance) return access::state(chosen.weights);
  if (access::state(chosen.weights).kind != family::none) {
    refuse(
        {".weights and .distance both say how far apart the categories are; give only one of "
         "them"});
  }
  return {family::distance};
}

/// What a caller of read_ratings needs, and where it departs from the options.
struct reading {
  std::optional<missing> rule;  ///< Empty for the layout's own default.
  purpose use = purpose::sums;
  bool keep_subjects = false;
  bool keep_rows = false;
  bool may_store = true;
  bool by_category = false;
  bool with_table = false;
  bool needs_two_raters = false;
  bool keeps_raters_apart = false;  ///< If so, raters who share no label can be noticed later.
  weight_choice weights{};
  weight_rules weighting{};

  [[nodiscard]] bool is_weighted() const { return weights.kind != family::none; }
  [[nodiscard]] bool is_by_value() const {
    return is_weighted() && weights.named_spacing == spacing::value &&
           weights.kind != family::ordinal;
  }

  /// Whether only the moments of the ratings matter.
  [[nodiscard]] bool takes_measurements() const {
    return is_by_value() && weights.kind == family::quadratic && !weighting.depends_on_scale;
  }
};

template <class Layout, class Entry>
void check_knows_raters() {
  static_assert(
      Layout::knows_raters || !names_raters<Entry>,
      "a count_table has no rater identity, which this needs: pass the ratings with by_subject, "
      "by_rater or long_format, or use fleiss_kappa");
}

/// Checks the options that every reading shares.
template <class Layout>
request<layout_label_t<Layout>> request_for(const options_for<Layout>& chosen, const reading& how,
                                            bool needs_raters) {
  check_confidence(chosen.confidence);
  check_threads(chosen.threads);
  if (how.keep_subjects && !Layout::orders_subjects) {
    refuse({"a tally or a contingency table has no subject order, so ",
            chosen.sampling_weights ? ".sampling_weights cannot be matched"
                                    : ".per_subject cannot be filled",
            "; pass the ratings themselves"});
  }
  if (chosen.repeats && !Layout::has_subject_ids) {
    refuse(
        {".repeats chooses among the rows of long_format, and no other layout can repeat a rating; "
         "leave it out"});
  }
  const bool vouched_for = chosen.categories.is_as_seen() || !chosen.categories.labels().empty();
  return {{.use = how.use,
           .rule = how.rule.value_or(Layout::default_rule),
           .rule_was_chosen = how.rule.has_value(),
           .needs_raters = needs_raters,
           .keep_subjects = how.keep_subjects,
           .keep_rows = how.keep_rows,
           .may_store = how.may_store,
           .by_category = how.by_category,
           .with_table = how.with_table,
           .find_lone_rater = !vouched_for && !how.is_weighted() && !how.keeps_raters_apart,
           .on_repeats = chosen.repeats,
           .threads = chosen.threads},
          &chosen.categories,
          &chosen.missing_value};
}

/// Refuses the likely slips in a scale that nobody has vouched for.
template <class Label, class Stored, class Rater>
void check_scale(labelled_census<Label, Stored, Rater>& counted, const options<Label>& chosen,
                 const reading& how) {
  coded_scale<Label>& scale = counted.scale;
  if (scale.origin == scale_origin::inferred && chosen.categories.is_as_seen()) {
    scale.origin = scale_origin::accepted;
  }
  if (scale.origin != scale_origin::inferred) return;
  // Neighbouring numbers get nearly full credit by value, and by rank among very many.
  const bool close_is_alike = how.is_weighted() && !how.weighting.depends_on_scale &&
                              (how.is_by_value() || how.weights.kind == family::distance ||
                               scale.categories.size() > max_unmeasured);
  check_labels_are_plain(scale.categories, chosen.missing_value.label(), close_is_alike);
  if (const code_t rater = counted.subjects.lone_rater; rater != absent) {
    std::string labels;
    for (std::size_t k = 0; k < (std::min)(scale.categories.size(), std::size_t{6}); ++k) {
      labels += (k == 0 ? "" : ", ") + quoted_label<Label>(scale.categories[k]);
    }
    refuse({"rater ", counted.lone_rater_id.empty() ? join({rater}) : counted.lone_rater_id,
            " shares no label with ", counted.subjects.raters == 2 ? "the other" : "the others",
            ", so no rating of theirs could agree (the labels are ", labels,
            scale.categories.size() > 6 ? ", ..." : "",
            "); round or rename the labels to one scale, or give weights", or_vouch});
  }
}

template <class Label>
scale_weights weights_on(const coded_scale<Label>& scale, const options<Label>& chosen,
                         const reading& how) {
  scale_weights applied{.kind = how.weights.kind,
                        .categories = scale.categories.size(),
                        .threads = chosen.threads,
                        .make_pairs = how.weights.make_pairs};
  if (applied.kind == family::distance) {
    access::state(chosen.distance)(scale.categories, applied);
  } else if (applied.kind != family::none) {
    apply_weights(how.weights, scale.categories, scale.origin, how.weighting, applied);
  }
  return applied;
}

/// Applies the rule for missing ratings.
template <class Entry, class Stored>
shared_subjects<Entry> subjects_of(census& counted, pattern_list<Stored> entries,
                                   small_array<code_t> category_of, std::size_t categories,
                                   const counting_rules& rules) {
  if (counted.pairs) {
    return std::make_shared<tabled_subjects<Entry>>(counted, std::move(category_of), categories,
                                                    rules);
  }
  if (counted.counts) {
    return std::make_shared<streamed_subjects<Entry>>(counted, std::move(category_of), categories,
                                                      rules);
  }
  const auto select = [&](auto& rows) {
    return std::make_shared<listed_subjects<Entry>>(
        select_subjects<Entry>(std::move(rows), counted, category_of.span(), categories, rules));
  };
  return entries.size() != 0 ? select(entries) : select(counted.rows);
}

template <class Entry, class Label, class Rater>
struct labelled_subjects {
  shared_subjects<Entry> subjects{};
  missing rule;
  std::uint64_t repeated_rows = 0;
  std::vector<Label> categories{};
  scale_origin origin = scale_origin::inferred;
  scale_weights weights;
  std::vector<Rater> rater_ids{};
  std::shared_ptr<const subject_list> subject_ids{};
  bool is_measured = false;                ///< If so, the categories are not for the caller.
  std::vector<double> sampling_weights{};  ///< By subject, if any were given.

  /// Only for purpose::patterns.
  [[nodiscard]] const sample<Entry>& data() const { return *subjects->listed(); }
};

template <class Label>
bool is_measured(const coded_scale<Label>& scale, const reading& how) {
  return std::floating_point<Label> && how.takes_measurements() &&
         scale.origin == scale_origin::inferred && scale.categories.size() > max_unmeasured;
}

/// Puts `subjects` together with the scale and the ids of `counted`, and with the weights.
template <class Entry, class Label, class Stored, class Rater>
labelled_subjects<Entry, Label, Rater> label_subjects(
    shared_subjects<Entry> subjects, labelled_census<Label, Stored, Rater>& counted, missing rule,
    const options<Label>& chosen, const reading& how) {
  check_scale(counted, chosen, how);
  coded_scale<Label>& scale = counted.scale;
  labelled_subjects<Entry, Label, Rater> used{.subjects = std::move(subjects),
                                              .rule = rule,
                                              .repeated_rows = counted.subjects.repeated_rows,
                                              .origin = scale.origin,
                                              .weights = weights_on(scale, chosen, how),
                                              .rater_ids = std::move(counted.rater_ids),
                                              .subject_ids = counted.subject_ids,
                                              .is_measured = is_measured(scale, how)};
  used.categories = std::move(scale.categories);
  if (const sampling_design* const sampling = access::state(chosen.sampling_weights).get()) {
    used.sampling_weights =
        sampling->by_subject(used.subject_ids.get(), counted.subject_of_row.span(),
                             used.data().pattern_of_subject.span());
  }
  return used;
}

inline void check_two_raters(std::uint64_t raters) {
  if (raters <= 2) return;
  refuse({"exactly two raters are needed, but there are ", raters,
          "; for more use conger_kappa, fleiss_kappa or pairwise_kappa"});
}

template <class Entry, class Label, class Stored, class Rater>
labelled_subjects<Entry, Label, Rater> select_ratings(labelled_census<Label, Stored, Rater> counted,
                                                      const counting_rules& rules,
                                                      const options<Label>& chosen,
                                                      const reading& how) {
  if (how.needs_two_raters) check_two_raters(counted.subjects.raters);
  coded_scale<Label>& scale = counted.scale;
  return label_subjects(
      subjects_of<Entry>(counted.subjects, std::move(counted.entries), std::move(scale.category_of),
                         scale.categories.size(), rules),
      counted, rules.rule, chosen, how);
}

template <class Entry, class Layout>
labelled_subjects<Entry, layout_label_t<Layout>, typename Layout::rater_type> read_ratings(
    const Layout& ratings, const options_for<Layout>& chosen, const reading& how) {
  check_knows_raters<Layout, Entry>();
  auto asked = request_for<Layout>(chosen, how, names_raters<Entry>);
  asked.make_counts = streamed_subjects<Entry>::make_counts;
  return select_ratings<Entry>(take_census(ratings, asked), asked, chosen, how);
}

/// The options that only some functions have a use for.
enum option_name : std::uint8_t {
  weights_option = 1,
  confidence_option = 2,
  method_option = 4,
  per_subject_option = 8,
  breakdown_option = 16,
  sampling_option = 32,
  options_of_coefficients = 63,
  reading_options = 64,
};

/// Refuses any of the `unused` options that is set, so that nobody believes that it took effect.
template <class Label>
void refuse_unused(const options<Label>& chosen, unsigned unused, const char* function) {
  const auto check = [&](option_name which, bool is_set, const char* name) {
    if ((unused & which) != 0 && is_set) {
      refuse({function, " has no use for ", name, "; leave it out here"});
    }
  };
  check(weights_option, access::state(chosen.weights).kind != family::none, ".weights");
  check(weights_option, static_cast<bool>(chosen.distance), ".distance");
  check(confidence_option, chosen.confidence != options<Label>{}.confidence, ".confidence");
  check(method_option, access::state(chosen.interval).was_chosen, ".interval");
  check(sampling_option, static_cast<bool>(chosen.sampling_weights), ".sampling_weights");
  check(reading_options, chosen.missing.has_value(), ".missing");
  check(reading_options, chosen.missing_value.label().has_value(), ".missing_value");
  check(reading_options, chosen.repeats.has_value(), ".repeats");
  check(per_subject_option, chosen.per_subject, ".per_subject");
  check(breakdown_option, chosen.breakdown == breakdown::intervals, ".breakdown");
}

}  // namespace interrater::detail
