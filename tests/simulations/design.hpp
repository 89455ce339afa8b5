#pragma once

// What a simulated study looks like, and what is computed from it.

#include <array>
#include <cstddef>
#include <cstdint>

namespace simulation {

enum class coefficient : std::uint8_t {
  cohen,
  fleiss,
  conger,
  alpha_nominal,
  alpha_ordinal,
  alpha_interval,
  gwet_ac,
  brennan_prediger,
};

enum class weighting : std::uint8_t { none, linear, quadratic };

/// Complete ratings, or gaps and the library's rule for them.
enum class gaps : std::uint8_t { none, available, gwet };

enum class prevalence : std::uint8_t {
  even,
  skewed,  ///< The first category has 85% of two, 70% of three, and about 60% of more.
  rare,    ///< The last category has 5%, and the others are even.
};

enum class rater_model : std::uint8_t {
  latent_class,  ///< A rater either sees the subject's true category, or guesses.
  thresholds,    ///< A rater cuts a normal trait, seen with noise, into categories.
};

struct design {
  coefficient statistic = coefficient::fleiss;
  gaps rule = gaps::none;
  weighting weights = weighting::none;
  std::size_t raters = 2;
  std::size_t categories = 2;
  std::size_t subjects = 20;
  /// Conger's kappa of the complete population, or as near to it as biased raters can come.
  double kappa = 0;
  prevalence shares = prevalence::even;
  rater_model model = rater_model::latent_class;
  bool biased = false;  ///< The first rater leans to the low categories, the last to the high.
  /// With gaps, each rater rates 75% of the subjects; or if unequal, from 95% down to 40%.
  bool unequal = false;
};

inline const char* name_of(coefficient statistic) {
  constexpr std::array names{"Cohen",          "Fleiss",          "Conger",  "alpha, nominal",
                             "alpha, ordinal", "alpha, interval", "AC1/AC2", "Brennan-Prediger"};
  return names[static_cast<std::size_t>(statistic)];
}

inline const char* name_of(gaps rule) {
  constexpr std::array names{"complete", "gaps, available", "gaps, gwet"};
  return names[static_cast<std::size_t>(rule)];
}

}  // namespace simulation
