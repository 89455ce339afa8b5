// The agreement section of a clinical paper: four readers, ordered grades, some scans not read.
// The ratings are made up.

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <string>
#include <vector>

namespace ir = interrater;

int main() {
  // One row a scan, one column a reader. Empty text is a missing rating.
  const std::vector<std::vector<std::string>> grades{{"none", "none", "none", "mild"},
                                                     {"none", "none", "", "none"},
                                                     {"mild", "mild", "mild", "moderate"},
                                                     {"mild", "none", "mild", "moderate"},
                                                     {"moderate", "moderate", "moderate", "severe"},
                                                     {"moderate", "", "moderate", "moderate"},
                                                     {"severe", "severe", "severe", "severe"},
                                                     {"severe", "moderate", "severe", ""},
                                                     {"none", "none", "none", "none"},
                                                     {"none", "mild", "none", "moderate"},
                                                     {"", "mild", "mild", "mild"},
                                                     {"mild", "mild", "moderate", "severe"},
                                                     {"moderate", "moderate", "", "severe"},
                                                     {"severe", "severe", "severe", "severe"},
                                                     {"none", "none", "none", "mild"},
                                                     {"mild", "mild", "mild", ""}};
  const std::vector patient{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8};

  const auto ratings = ir::by_subject(grades);
  ir::options<std::string> options{.weights = ir::weights::quadratic(),
                                   .categories = {"none", "mild", "moderate", "severe"},
                                   .missing = ir::missing::available};

  // Which reader is off?
  const auto pairs = ir::pairwise_kappa(ratings, options);
  std::cout << pairs << '\n' << ir::rater_agreement(ratings, options) << '\n';

  // A patient's two scans are not independent, and the standard error must allow for that.
  options.per_subject = true;
  const auto overall = ir::fleiss_kappa(ratings, options);
  std::cout << ir::clustered(overall, patient) << '\n';

  // Which scans should go to a consensus meeting?
  std::vector<std::size_t> disputed;
  for (std::size_t scan = 0; scan < grades.size(); ++scan) {
    if (overall.per_subject[scan].agreement < 0.82) disputed.push_back(scan);
  }
  for (const std::size_t scan : disputed) std::cout << "Scan " << scan << " is disputed.\n";

  const bool as_worked_out = std::abs(overall.estimate - (2917.0 / 3717)) < 1e-12 &&
                             disputed == std::vector<std::size_t>{9, 11};
  return as_worked_out ? EXIT_SUCCESS : EXIT_FAILURE;
}
