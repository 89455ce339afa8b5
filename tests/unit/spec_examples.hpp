#pragma once

// Shared by the tests of the figures that the defining documents print.

#include <cmath>
#include <cstddef>
#include <interrater/interrater.hpp>
#include <vector>

#include "support/catch.hpp"

namespace spec {

namespace ir = interrater;

using rows = std::vector<std::vector<int>>;

/// Matches the numbers that round to `printed` at so many decimal places.
inline auto prints_as(double printed, int decimals) {
  return WithinAbs(printed, 0.5 * std::pow(10.0, -decimals));
}

/// The same for Octave's display, which shows five significant digits.
inline auto displays_as(double printed) {
  return prints_as(printed, 4 - static_cast<int>(std::floor(std::log10(printed))));
}

/// Fleiss (1971), Table 1: how many of six psychiatrists gave each of 30 patients each diagnosis.
inline rows fleiss_1971_counts() {
  return {{0, 0, 0, 6, 0}, {0, 3, 0, 0, 3}, {0, 1, 4, 0, 1}, {0, 0, 0, 0, 6}, {0, 3, 0, 3, 0},
          {2, 0, 4, 0, 0}, {0, 0, 4, 0, 2}, {2, 0, 3, 1, 0}, {2, 0, 0, 4, 0}, {0, 0, 0, 0, 6},
          {1, 0, 0, 5, 0}, {1, 1, 0, 4, 0}, {0, 3, 3, 0, 0}, {1, 0, 0, 5, 0}, {0, 2, 0, 3, 1},
          {0, 0, 5, 0, 1}, {3, 0, 0, 1, 2}, {5, 1, 0, 0, 0}, {0, 2, 0, 4, 0}, {1, 0, 2, 0, 3},
          {0, 0, 0, 0, 6}, {0, 1, 0, 5, 0}, {0, 2, 0, 1, 3}, {2, 0, 0, 4, 0}, {1, 0, 0, 4, 1},
          {0, 5, 0, 1, 0}, {4, 0, 0, 0, 2}, {0, 2, 0, 4, 0}, {1, 0, 5, 0, 0}, {0, 0, 0, 0, 6}};
}

}  // namespace spec
