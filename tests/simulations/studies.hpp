#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>

namespace simulation {

struct settings {
  std::uint64_t seed = 1;
  std::size_t samples = 2000;  ///< Of each design.
  std::size_t designs = 20;    ///< For each coefficient and rule for gaps.
  int replicates = 1000;       ///< 0 leaves the bootstrap out.
  std::string chart;           ///< Where the SVG goes, if anywhere.
  bool quick = false;          ///< Simulate only the levels that are checked.
};

/// Each prints Markdown tables, and returns false if a target is missed by more than the
/// simulation's own noise explains.
bool study_coverage(const settings& chosen);
bool study_levels(const settings& chosen);

/// Three standard errors of a rate that is measured on so many samples.
inline double noise(double rate, std::size_t samples) {
  return 3 * std::sqrt(rate * (1 - rate) / static_cast<double>(samples));
}

inline std::string decimal(double value, int places) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value;
  return text.str();
}

inline std::string percent(double share) { return decimal(100 * share, 1); }

}  // namespace simulation
