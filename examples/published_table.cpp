// Kappa from a table as a paper or a textbook prints it, without the ratings behind it.

#include <cmath>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <string>
#include <vector>

namespace ir = interrater;

int main() {
  // A teaching example: two students read 25 chest X-rays. The first student is in the rows.
  const std::vector<std::vector<int>> films{{10, 5}, {5, 5}};
  const ir::contingency_table table(films, std::vector<std::string>{"infiltrates", "clear"});

  const auto result = ir::cohen_kappa(table);
  std::cout << result << '\n'
            << "Chance alone would have them agree on "
            << table.expected(0, 0) + table.expected(1, 1) << " of " << table.total()
            << " films.\n\n"
            << ir::diagnose(table) << '\n';

  // They agree on 15, so kappa is (15 - 13) / (25 - 13).
  return std::abs(result.estimate - (2.0 / 12)) < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
}
