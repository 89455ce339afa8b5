// A BCa bootstrap interval with a progress bar, for the diagnoses of Fleiss (1971), Table 1.

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <string>

namespace ir = interrater;

namespace {

bool draw_bar(int done, int total) {
  constexpr std::size_t width = 40;
  const auto filled = width * static_cast<std::size_t>(done) / static_cast<std::size_t>(total);
  std::cerr << "\r[" << std::string(filled, '#') << std::string(width - filled, ' ') << "] " << done
            << '/' << total << (done == total ? "\n" : "");
  return true;  // false would cancel the call, which then throws ir::cancelled
}

}  // namespace

int main() {
  // A row says how many of six psychiatrists gave one patient each of five diagnoses.
  const ir::count_table counts{
      {0, 0, 0, 6, 0}, {0, 3, 0, 0, 3}, {0, 1, 4, 0, 1}, {0, 0, 0, 0, 6}, {0, 3, 0, 3, 0},
      {2, 0, 4, 0, 0}, {0, 0, 4, 0, 2}, {2, 0, 3, 1, 0}, {2, 0, 0, 4, 0}, {0, 0, 0, 0, 6},
      {1, 0, 0, 5, 0}, {1, 1, 0, 4, 0}, {0, 3, 3, 0, 0}, {1, 0, 0, 5, 0}, {0, 2, 0, 3, 1},
      {0, 0, 5, 0, 1}, {3, 0, 0, 1, 2}, {5, 1, 0, 0, 0}, {0, 2, 0, 4, 0}, {1, 0, 2, 0, 3},
      {0, 0, 0, 0, 6}, {0, 1, 0, 5, 0}, {0, 2, 0, 1, 3}, {2, 0, 0, 4, 0}, {1, 0, 0, 4, 1},
      {0, 5, 0, 1, 0}, {4, 0, 0, 0, 2}, {0, 2, 0, 4, 0}, {1, 0, 5, 0, 0}, {0, 0, 0, 0, 6}};

  const auto result = ir::fleiss_kappa(
      counts, {.interval = ir::bca{.replicates = 50'000, .seed = 1, .progress = draw_bar}});
  std::cout << result << '\n';

  // R's DMAR gives these limits, on average over its seeds.
  const bool matches_dmar =
      std::abs(result.ci.lower - 0.338) < 0.007 && std::abs(result.ci.upper - 0.553) < 0.007;
  return matches_dmar ? EXIT_SUCCESS : EXIT_FAILURE;
}
