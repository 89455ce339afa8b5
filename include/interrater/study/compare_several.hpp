#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "interrater/detail/study/equal_agreement.hpp"
#include "interrater/study/compare.hpp"

namespace interrater {

/// The mean of several results, weighted by their precision. It estimates their value if that is
/// one.
struct pooled_estimate {
  double estimate = detail::not_a_number;
  double se = detail::not_a_number;
  confidence_interval ci{};
};

/// Two of several results, as in a `comparison`.
struct compared_pair {
  std::size_t first = 0;  ///< Their positions.
  std::size_t second = 0;
  double difference = detail::not_a_number;
  double se = detail::not_a_number;
  confidence_interval ci{};  ///< Not adjusted for the number of pairs.
  double p = detail::not_a_number;
  double p_holm = detail::not_a_number;  ///< Adjusted for all the pairs (Holm 1979).
};

/// The test that several results are equal, and which of them differ. Under `wald{}`, a standard
/// error of 0 leaves the pooled value NaN, and for independent results the test too.
struct joint_comparison {
  /// Beyond this many results, `pairs` stays empty.
  static constexpr std::size_t max_results_in_pairs = 100;

  pooled_estimate pooled;
  /// The statistic of the test that all are equal, on `df` degrees of freedom.
  double chi2 = detail::not_a_number;
  std::uint64_t df = 0;
  double p = detail::not_a_number;
  std::vector<compared_pair> pairs;  ///< In the order 0-1, 0-2, ..., 1-2, ...
  /// The results that were compared, in their order.
  std::vector<compared_result> results;
  bool paired = false;
};

/// Any range of results, or of references to them.
template <class R>
concept result_range = std::ranges::input_range<R> &&
                       std::convertible_to<std::ranges::range_reference_t<R>, const statistics&>;

namespace detail {

inline void adjust_by_holm(std::vector<compared_pair>& pairs) {
  flat_array<keyed> order;
  for (code_t i = 0; i < pairs.size(); ++i) {
    if (!is_nan(pairs[i].p)) order.push_back({magnitude_bits(pairs[i].p), i});
  }
  sort_by_key(order.span());
  double adjusted = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    compared_pair& pair = pairs[order[rank].position];
    pair.p_holm = adjusted =
        std::clamp(pair.p * static_cast<double>(order.size() - rank), adjusted, 1.0);
  }
}

inline double wald_correlation(const dependence& together, const statistics& a,
                               const statistics& b) {
  return a.se * b.se > 0 ? together.covariance / a.se / b.se : 0;
}

template <std::same_as<statistics> Statistics>
joint_comparison compare_all(std::span<const Statistics* const> results, bool paired,
                             std::optional<double> given) {
  const std::size_t size = results.size();
  const bool is_wald = common_method(results) == interval_kind::wald;
  const double confidence = common_confidence(results, given);
  if (paired) {
    const auto count = static_cast<double>(size);
    check_work(square(count) * (count + static_cast<double>(results[0]->per_subject.size())),
               "comparing so many paired results", "compare fewer");
  }
  joint_comparison found;
  found.paired = paired;
  found.results.reserve(size);
  for (const Statistics* const each : results) found.results.push_back(side_of(*each));

  const bool with_pairs = size <= joint_comparison::max_results_in_pairs;
  flat_array<double> correlations(paired ? size * size : 0, 1);
  for (std::size_t i = 0; i < size && (paired || with_pairs); ++i) {
    for (std::size_t j = i + 1; j < size; ++j) {
      const Statistics& a = *results[i];
      const Statistics& b = *results[j];
      const dependence together =
          paired ? dependence_among(a, i, b, j) : dependence{std::hypot(a.se, b.se)};
      if (paired) {
        correlations[i * size + j] = correlations[j * size + i] =
            is_wald ? wald_correlation(together, a, b) : together.correlation;
      }
      if (!with_pairs) continue;
      const auto [ci, z] = test_one_of_many(a, b, together, paired, confidence);
      found.pairs.push_back(
          {i, j, a.estimate - b.estimate, together.se, ci, is_nan(z) ? z : two_sided_p(z)});
    }
  }
  adjust_by_holm(found.pairs);

  common_value<Statistics> common(results, is_wald, correlations.span(), confidence);
  const chi_squared_test test = common.test();
  found.pooled = {common.estimate(), common.se(), common.interval(confidence)};
  found.chi2 = test.chi2;
  found.df = test.df;
  found.p = test.p;
  return found;
}

template <class Results>
joint_comparison compare_range(Results& results, bool paired, std::optional<double> confidence) {
  using element = std::ranges::range_reference_t<Results>;
  std::vector<statistics> copies;  // Of results that do not last.
  std::vector<const statistics*> all;
  for (element each : results) {
    if constexpr (std::is_lvalue_reference_v<element> && std::ranges::forward_range<Results>) {
      all.push_back(&static_cast<const statistics&>(each));
    } else {
      copies.push_back(each);
    }
  }
  for (const statistics& each : copies) all.push_back(&each);
  if (all.size() < 2) {
    refuse({"a comparison needs at least two results, but there are ", all.size()});
  }
  return compare_all<std::remove_pointer_t<decltype(copies.data())>>(all, paired, confidence);
}

/// The pooled value and the test, with keys below `path`.
INTERRATER_COLD inline void describe_pooling(const joint_comparison& found, std::string_view path,
                                             writer& out) {
  const auto key = [&](std::string_view field) { return join({path, field}); };
  const int decimals = decimals_for(found.pooled.se);
  interval_field(out, "pooled",
                 {figure(key("pooled.estimate"), found.pooled.estimate, decimals), ", "},
                 key("pooled.ci."), found.pooled.ci, decimals);
  out.field("all equal", {"chi-squared ", statistic(key("chi2"), found.chi2), " on ",
                          count(key("df"), found.df), " df, ", p_value(key("p"), found.p)});
  out.data({figure(key("pooled.se"), found.pooled.se), flag(key("paired"), found.paired)});
}

/// `name_of(i)` is what people call result i.
INTERRATER_COLD inline void describe_pairs(const joint_comparison& found, std::string_view key,
                                           function_ref<std::string(std::size_t)> name_of,
                                           writer& out) {
  if (found.results.size() > joint_comparison::max_results_in_pairs) {
    out.field("pairs", {"not listed for over ", count("", joint_comparison::max_results_in_pairs),
                        " results"});
  }
  out.table({key, "pairs", found.pairs.size(), [&](std::size_t i, const row_sink& row) {
               const compared_pair& pair = found.pairs[i];
               row({item(name_of(pair.first) + " less " + name_of(pair.second)).under("pair"),
                    count("first", pair.first), count("second", pair.second),
                    figure("difference", pair.difference).under("difference"),
                    figure("se", pair.se), interval_columns(pair.difference, pair.ci),
                    p_value("p", pair.p).under("p"),
                    p_value("p_holm", pair.p_holm).under("Holm's p")});
             }});
}

INTERRATER_COLD inline void describe(const joint_comparison& found, writer& out) {
  out.title({found.paired ? "Paired" : "Independent", " comparison of ",
             count("", found.results.size()), " results"});
  describe_pooling(found, "", out);
  out.table({.key = "results",
             .things = "results",
             .rows = found.results.size(),
             .row =
                 [&](std::size_t i, const row_sink& row) {
                   const compared_result& own = found.results[i];
                   row({item(join({i, ": ", own.coefficient})).under("result"),
                        words("coefficient", own.coefficient), count("n", own.n).under("n"),
                        figure("estimate", own.estimate).under("estimate"),
                        interval_columns(own.estimate, own.ci)});
                 },
             .is_preface = !found.pairs.empty()});
  describe_pairs(found, "pairs", [](std::size_t i) { return join({i}); }, out);
}

}  // namespace detail

/// Compares two or more coefficients from different subjects, such as those of several sites: their
/// pooled value, the test that all are equal, and for up to 100 results each pair, with Holm's
/// adjustment. Under `wald{}`, `chi2` is Cochran's Q; otherwise each variance is taken at their
/// common value. The pairs follow the method of the results' intervals.
///
/// \param results A range of results, or several in braces.
/// \param confidence By default that of the results.
/// \throws invalid_input for fewer than two results, or if they differ in their method, or in their
/// confidence and none is given.
template <result_range Results = std::initializer_list<std::reference_wrapper<const statistics>>>
[[nodiscard]] joint_comparison compare_independent(Results&& results,
                                                   std::optional<double> confidence = {}) {
  return detail::compare_range(results, false, confidence);
}

/// Compares two or more coefficients from the same subjects, such as several judges against one
/// panel: their pooled value, the test that all are equal, and for up to 100 results each pair,
/// with Holm's adjustment. All allow for the results' correlation.
///
/// \param results A range of results with `per_subject`, or several in braces.
/// \param confidence By default that of the results.
/// \throws invalid_input for fewer than two results, or if they differ in their subjects, clusters
/// or method, or in their confidence and none is given.
template <result_range Results = std::initializer_list<std::reference_wrapper<const statistics>>>
[[nodiscard]] joint_comparison compare_paired(Results&& results,
                                              std::optional<double> confidence = {}) {
  return detail::compare_range(results, true, confidence);
}

}  // namespace interrater
