#pragma once

#include <array>
#include <cstddef>
#include <ostream>
#include <vector>

#include "design.hpp"
#include "studies.hpp"

namespace simulation {

inline constexpr std::array method_names{"Wald", "score", "percentile", "BCa"};
inline constexpr std::size_t wald_method = 0;
inline constexpr std::size_t score_method = 1;

inline constexpr std::array<std::size_t, 5> sample_sizes{20, 30, 50, 100, 200};

/// Of the samples that have an estimate.
struct performance {
  double coverage = 0;  ///< A refused interval counts as a miss.
  double too_low = 0;   ///< The share of intervals that lie wholly below the true value.
  double refused = 0;
  double width = 0;  ///< The mean of those not refused.
};

struct outcome {
  design plan;
  double truth = 0;
  double undefined = 0;                ///< The share of samples without an estimate.
  std::vector<performance> methods{};  ///< In the order of `method_names`.
};

/// Draws the designs, and tries every method on the same samples of each.
std::vector<outcome> simulate_coverage(const settings& chosen);

/// One panel a method and one dot a design, as SVG.
void write_chart(std::ostream& out, const std::vector<outcome>& outcomes);

}  // namespace simulation
