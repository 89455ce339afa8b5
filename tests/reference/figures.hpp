#pragma once

// Results as named figures, and their comparison with the figures of other packages.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <interrater/interrater.hpp>
#include <map>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace reference {

namespace ir = interrater;

/// A single number is a list of one.
using figures = std::map<std::string, std::vector<double>>;

inline figures figures_of(const ir::statistics& result) {
  figures all{{"n", {static_cast<double>(result.n)}},
              {"estimate", {result.estimate}},
              {"po", {result.po}},
              {"pe", {result.pe}},
              {"se", {result.se}},
              {"se_null", {result.se_null}},
              {"z", {result.z}},
              {"p", {result.p}},
              {"lower", {result.ci.lower}},
              {"upper", {result.ci.upper}}};
  for (const auto& category : result.per_category) {
    all["category_kappa"].push_back(category.estimate);
    all["category_se"].push_back(category.se);
    all["category_z"].push_back(category.z);
    all["category_p"].push_back(category.p);
  }
  return all;
}

inline double default_tolerance(const std::string& key, double expected) {
  // The floor serves p-values that underflowed to 0 in the other package.
  if (key == "p" || key.ends_with("_p")) return std::max(1e-8 * expected, 1e-300);
  // The square root turns a variance of rounding errors into about 1e-8.
  if ((key == "se" || key == "category_se") && expected < 1e-7) return 1e-7;
  return 1e-10 * std::max(1.0, std::abs(expected));
}

inline void check_figure(double actual, double expected, double tolerance) {
  if (std::isnan(expected)) {
    CHECK(std::isnan(actual));
  } else {
    CHECK_THAT(actual, WithinAbs(expected, tolerance));
  }
}

/// False, with the warning that makes CTest report a skipped test, if `path` is not there.
inline bool is_present(const std::filesystem::path& path) {
  if (std::filesystem::exists(path)) return true;
  WARN("Skipped: no " << path);
  return false;
}

}  // namespace reference
