#pragma once

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>

#include "interrater/core/errors.hpp"
#include "interrater/inference/interval.hpp"
#include "interrater/inference/mixture.hpp"
#include "interrater/inference/normal.hpp"

namespace interrater {

/// All values that a z test would not reject, with the variance taken at the value under test, as
/// in Wilson's (1927) interval for a proportion. It keeps its level with 20 subjects, and has a
/// width at perfect agreement. The construction is this library's own.
struct score {};

namespace detail {

/// How far the interval reaches from the estimate towards an extreme that is `room` away. A value
/// a share t of the way there is tested under the mixture with that share of the extreme.
template <class Entry>
double score_reach(const fit<Entry>& fitted, extreme towards, double room, double z) {
  mixture<Entry> mixed(fitted, towards);
  const auto margin = [&](double t) {
    return z * std::sqrt((std::max)(mixed.variance(t), 0.0) / fitted.data->subjects);
  };
  const double at_extreme = margin(1);
  if (at_extreme >= room) return at_extreme;

  const auto excess = [&](double t) { return t * room - margin(t); };
  // The search starts just off 0: at perfect agreement 0 is a root too, but not the limit.
  constexpr double start = 1e-30;
  const double at_start = excess(start);
  if (at_start >= 0) return 0;
  std::uintmax_t iterations = 200;
  const auto [low, high] =
      boost::math::tools::toms748_solve(excess, start, 1.0, at_start, room - at_extreme,
                                        boost::math::tools::eps_tolerance<double>(44), iterations);
  return room * (low + high) / 2;
}

template <class Entry>
void check_score_cost(const fit<Entry>& fitted) {
  const char* const remedy = "use fleiss_kappa, krippendorff_alpha or a bootstrap";
  if (!fitted.shares.is_dense()) {
    refuse({"the score interval needs each rater's share of each category, and ",
            fitted.shares.groups(), " x ", fitted.shares.categories(),
            " are too many for so few ratings; ", remedy});
  }
  constexpr double evaluations = 30;
  double steps =
      static_cast<double>(fitted.shares.groups()) * fitted.v.steps(fitted.shares.categories());
  if (names_raters<Entry> && !fitted.is_complete()) {
    steps += static_cast<double>(fitted.data->patterns.entry_count()) *
             static_cast<double>(fitted.shares.categories());
  }
  check_work(evaluations * steps, "the score interval with so many raters and categories", remedy);
}

template <class Entry>
confidence_interval find_interval(score /*option*/, const fit<Entry>& fitted,
                                  interval_request asked) {
  confidence_interval ci{.confidence = asked.confidence, .method = "score"};
  if (!fitted.data->whole_counts) return ci;
  check_score_cost(fitted);
  const double z = critical_value(asked.confidence);
  ci.lower = fitted.estimate - score_reach(fitted, extreme::chance, fitted.estimate, z);
  ci.upper = fitted.estimate + score_reach(fitted, extreme::perfect, 1 - fitted.estimate, z);
  return clipped(ci, fitted.estimate);
}

}  // namespace detail
}  // namespace interrater
