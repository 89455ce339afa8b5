// Ratings that live in an Eigen matrix or behind a raw pointer, read without a copy.
// The ratings are made up.

#include <Eigen/Core>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <span>

namespace ir = interrater;

int main() {
  // Five subjects in the rows, three raters in the columns.
  Eigen::MatrixXi column_major{{1, 1, 2}, {2, 2, 2}, {1, 1, 1}, {3, 2, 3}, {3, 3, 3}};
  Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> row_major = column_major;
  const auto size = static_cast<std::size_t>(column_major.size());

  // A row-major matrix, like any pointer to rows laid end to end, needs only a span.
  const int* const pointer = row_major.data();
  const auto from_rows = ir::by_subject(std::span(pointer, size), row_major.cols());

  // Eigen's default order stores one rater after another.
  const auto from_columns = ir::by_rater(std::span(column_major.data(), size), column_major.cols());

  const auto both_give = [&](double expected) {
    const double by_rows = ir::fleiss_kappa(from_rows).estimate;
    const double by_columns = ir::fleiss_kappa(from_columns).estimate;
    std::cout << "Fleiss' kappa: " << by_rows << " by rows, " << by_columns << " by columns\n";
    return std::abs(by_rows - expected) < 1e-12 && std::abs(by_columns - expected) < 1e-12;
  };
  if (!both_give(0.6)) return EXIT_FAILURE;

  // Nothing was copied, so the same views see the two disagreements settled.
  row_major(0, 2) = column_major(0, 2) = 1;
  row_major(3, 1) = column_major(3, 1) = 3;
  return both_give(1) ? EXIT_SUCCESS : EXIT_FAILURE;
}
