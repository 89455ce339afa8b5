// The code that a C++ programmer would write by hand: k categories known, and nothing checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/stopwatch.hpp"

namespace bench {

/// Cohen's kappa from `++table[x[i] * k + y[i]]`. Text gets its codes from an `unordered_map`.
answer loop_cohen(std::span<const std::int32_t> x, std::span<const std::int32_t> y, std::size_t k);
answer loop_cohen(std::span<const std::uint8_t> x, std::span<const std::uint8_t> y, std::size_t k);
answer loop_cohen(std::span<const std::string> x, std::span<const std::string> y, std::size_t k);

/// The n-by-k counts of row-major ratings by m raters.
struct count_matrix {
  count_matrix(std::span<const int> ratings, std::size_t raters, std::size_t categories);

  std::size_t n;
  std::size_t m;
  std::size_t k;
  std::vector<int> cells;
};

/// Fleiss' kappa in one pass over the counts, and Gwet's standard error in another.
answer textbook_fleiss(const count_matrix& counts);

/// The sorted replicates of Fleiss' kappa: `mt19937_64` picks n rows, which are summed again.
std::vector<double> textbook_bootstrap(const count_matrix& counts, int replicates);

}  // namespace bench
