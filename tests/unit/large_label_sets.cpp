// A square or subjects x categories array of these sizes would not fit in memory.

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "unit/usage.hpp"

namespace usage {
namespace {

std::vector<int> counting_up(int count) {
  std::vector<int> labels(static_cast<std::size_t>(count));
  std::iota(labels.begin(), labels.end(), 0);
  return labels;
}

TEST_CASE("10^5 labels, with no, linear and quadratic weights", "[large]") {
  // The second rater is one ahead, and wraps around once. Both use each label once.
  constexpr double k = 1e5;
  ints x = counting_up(100000);
  std::vector<int> y = x;
  std::ranges::rotate(y, y.begin() + 1);

  const auto plain = cohen(x, y);
  CHECK_THAT(plain.estimate, WithinAbs(-1 / (k - 1), 1e-12));
  CHECK(plain.per_category.size() == x.size());
  CHECK((plain.table(99999, 0) == 1 && plain.table(0, 99999) == 0));
  CHECK_THAT(plain.table.expected(5, 70000), is(1 / k));
  // Mean distances are 2 (k - 1) / k and (k^2 - 1) / 3k; mean squares k - 1 and (k^2 - 1) / 6.
  CHECK_THAT(cohen(x, y, {.weights = ir::weights::linear()}).estimate, is(1 - 6 / (k + 1)));
  const auto quadratic = ir::fleiss_kappa(raters({x, y}), {.weights = ir::weights::quadratic()});
  CHECK_THAT(quadratic.estimate, is(1 - 6 / (k + 1)));
  CHECK_THAT(quadratic.weights(0, 33333), is(8.0 / 9));
}

TEST_CASE("A crowd in which no rater is seen twice", "[large]") {
  ints rater = counting_up(60000);
  std::vector<int> subject = rater;
  for (int& id : subject) id /= 2;
  const auto found = ir::fleiss_kappa(listed(subject, rater, subject));
  CHECK((found.estimate == 1 && found.raters == 60000));
  CHECK_THAT(found.pe, WithinAbs(1.0 / 30000, 1e-12));
}

TEST_CASE("Weights that need every pair of categories state their limit", "[large][errors]") {
  ints labels = counting_up(10001);
  for (const ir::weights& family : {ir::weights::radical(), ir::weights::ratio(),
                                    ir::weights::circular(), ir::weights::bipolar()}) {
    CHECK_REFUSED(cohen(labels, labels, {.weights = family}), "allow 10000", "are 10001",
                  "linear or quadratic");
  }
}

TEST_CASE("Work that would take minutes is refused at once", "[large][errors]") {
  // Two subjects, on which each of 200,000 raters uses two of 3,000 categories.
  std::vector<int> ratings = counting_up(400000);
  for (int& rating : ratings) rating %= 3000;
  CHECK_REFUSED(ir::conger_kappa(ir::by_subject(std::as_const(ratings), 200000)), "Conger's test",
                "the limit is", "fleiss_kappa");
}

}  // namespace
}  // namespace usage
