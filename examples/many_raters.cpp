// Fleiss' kappa for the psychiatric diagnoses of Fleiss (1971), Psychological Bulletin 76, 378-382.

#include <cmath>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <vector>

namespace ir = interrater;

int main() {
  // 30 patients, each seen by six psychiatrists.
  // 1 depression, 2 personality disorder, 3 schizophrenia, 4 neurosis, 5 other.
  const std::vector<std::vector<int>> diagnoses{
      {4, 4, 4, 4, 4, 4}, {2, 2, 2, 5, 5, 5}, {2, 3, 3, 3, 3, 5}, {5, 5, 5, 5, 5, 5},
      {2, 2, 2, 4, 4, 4}, {1, 1, 3, 3, 3, 3}, {3, 3, 3, 3, 5, 5}, {1, 1, 3, 3, 3, 4},
      {1, 1, 4, 4, 4, 4}, {5, 5, 5, 5, 5, 5}, {1, 4, 4, 4, 4, 4}, {1, 2, 4, 4, 4, 4},
      {2, 2, 2, 3, 3, 3}, {1, 4, 4, 4, 4, 4}, {2, 2, 4, 4, 4, 5}, {3, 3, 3, 3, 3, 5},
      {1, 1, 1, 4, 5, 5}, {1, 1, 1, 1, 1, 2}, {2, 2, 4, 4, 4, 4}, {1, 3, 3, 5, 5, 5},
      {5, 5, 5, 5, 5, 5}, {2, 4, 4, 4, 4, 4}, {2, 2, 4, 5, 5, 5}, {1, 1, 4, 4, 4, 4},
      {1, 4, 4, 4, 4, 5}, {2, 2, 2, 2, 2, 4}, {1, 1, 1, 1, 5, 5}, {2, 2, 4, 4, 4, 4},
      {1, 3, 3, 3, 3, 3}, {5, 5, 5, 5, 5, 5}};

  const auto result = ir::fleiss_kappa(ir::by_subject(diagnoses));
  std::cout << result << '\n';

  // The paper reports 0.430.
  return std::abs(result.estimate - 0.430) < 0.0005 ? EXIT_SUCCESS : EXIT_FAILURE;
}
