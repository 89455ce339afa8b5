// Ratings that cannot be used are refused with the place and the value.

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "unit/usage.hpp"

namespace usage {
namespace {

TEST_CASE("Raters of unequal length are refused", "[errors]") {
  CHECK_REFUSED(cohen<int>({1, 2, 3}, {1, 2}), "rater 0 has 3", "rater 1 has 2");
  CHECK_REFUSED(cohen<int>({}, {1, 2}), "rater 0 has 0", "rater 1 has 2");
  CHECK_REFUSED(ir::conger_kappa(raters({{1, 2}, {1, 2}, {1, 2, 3}})), "rater 0 has 2",
                "rater 2 has 3");
}

TEST_CASE("Ragged rows are refused unless a rule allows them and raters have no identity",
          "[errors]") {
  rows ragged{{1, 1, 2}, {2, 2, 2}, {1, 2}};
  CHECK_REFUSED(ir::fleiss_kappa(subjects(ragged)), "subject 2 has 2", "have 3",
                "missing::available");
  CHECK_REFUSED(ir::conger_kappa(subjects(ragged), {.missing = ir::missing::available}),
                "subject 2 has 2", "each position is one rater");
  // po = 4/9 and the shares are 7/18 and 11/18.
  CHECK_THAT(ir::fleiss_kappa(subjects(ragged), {.missing = ir::missing::available}).estimate,
             is(-13.0 / 77));

  auto late = in_rows(simulated(9000, 3), 3);
  late[2500].push_back(1);
  CHECK_REFUSED(ir::fleiss_kappa(subjects(late)), "subject 2500 has 4", "have 3");
}

TEST_CASE("A buffer must hold whole rows of at least two raters", "[errors]") {
  CHECK_REFUSED(ir::fleiss_kappa(ir::by_subject(first, 3)), "10 ratings", "3 raters");
  CHECK_REFUSED(ir::fleiss_kappa(ir::by_rater(first, 4)), "10 ratings", "4 raters");
  CHECK_REFUSED(ir::by_subject(first, 1), "two raters", "are 1");
  CHECK_REFUSED(ir::by_subject(first, 0), "two raters", "are 0");
  CHECK_REFUSED(ir::by_rater(first, -2), "two raters", "are -2");
}

TEST_CASE("The number of raters must suit the coefficient", "[errors]") {
  CHECK_REFUSED(ir::fleiss_kappa(subjects({{1}, {2}})), "two raters", "are 1");
  CHECK_REFUSED(ir::conger_kappa(raters({{1, 2, 3}})), "two raters", "are 1");
  CHECK_REFUSED(ir::conger_kappa(raters({})), "two raters", "are 0");
  CHECK_REFUSED(ir::cohen_kappa(subjects(panel)), "exactly two raters", "are 3", "conger_kappa");
  CHECK_REFUSED(ir::make_contingency_table(subjects(panel)), "exactly two raters", "are 3");
}

TEST_CASE("With no usable subject, the message says why", "[errors]") {
  ints nothing;
  CHECK_REFUSED(cohen<int>({}, {}), "no subject");
  CHECK_REFUSED(ir::fleiss_kappa(subjects({})), "no subject");
  CHECK_REFUSED(ir::fleiss_kappa(ir::by_subject(nothing, 3)), "no subject");
  CHECK_REFUSED(ir::fleiss_kappa(ir::by_rater(nothing, 3)), "no subject");
  CHECK_REFUSED(ir::fleiss_kappa(listed({}, {}, {})), "no subject");
  CHECK_REFUSED(ir::fleiss_kappa(ir::tally<int>{}), "no subject");
  CHECK_REFUSED(ir::cohen_kappa(ir::contingency_table{{0, 0}, {0, 0}}), "no subject");
  CHECK_REFUSED(cohen<int>({9, 9, 9}, {9, 9, 9}, {.missing_value = 9}), "all 3 is missing");
  CHECK_REFUSED(cohen<int>({1, 9}, {9, 2}, {.missing_value = 9}), "none of the 2", "two raters");
  CHECK_REFUSED(ir::fleiss_kappa(subjects({{1, 9}, {9, 2}}),
                                 {.missing = ir::missing::gwet, .missing_value = 9}),
                "none of the 2");
  CHECK_REFUSED(ir::fleiss_kappa(subjects({{1, 1, 9}, {9, 2, 2}}), {.missing_value = 9}),
                "3 raters", "at most 2", "missing::available");
}

TEST_CASE("The first rating outside the declared scale is named", "[errors]") {
  CHECK_REFUSED(cohen<int>({1, 2, 8}, {1, 7, 2}, {.categories = {1, 2}}), "rating 7",
                "subject 1, rater 1", ".categories");
  CHECK_REFUSED(ir::fleiss_kappa(subjects(panel), {.categories = {1, 2}}), "rating 3",
                "subject 2, rater 0");
  CHECK_REFUSED(cohen<std::string>({"no", "yes "}, {"no", "yes"}, {.categories = {"no", "yes"}}),
                "\"yes \"", "subject 1, rater 0");
  // Even in a subject who would be left out.
  CHECK_REFUSED(cohen<int>({1, 2, 7}, {1, 2, 9}, {.categories = {1, 2}, .missing_value = 9}),
                "rating 7", "subject 2, rater 0");
}

TEST_CASE("A late rating outside the scale is found, also in a hole of the scale", "[errors]") {
  const int stray = GENERATE(-1, 2, 4, 256);
  auto ratings = simulated(6000, 3);
  for (int& rating : ratings) rating += rating == 2 ? 1 : 0;
  ratings[5003] = stray;
  const std::string value = "rating " + std::to_string(stray) + " ";
  const ir::options<int> scale{.categories = {0, 1, 3}};
  CHECK_REFUSED(ir::fleiss_kappa(ir::by_subject(std::as_const(ratings), 3), scale), value.c_str(),
                "subject 1667, rater 2");
  CHECK_REFUSED(ir::fleiss_kappa(ir::by_rater(std::as_const(ratings), 2), scale), value.c_str(),
                "subject 2003, rater 1");
}

TEST_CASE("Undefined agreement carries po and n", "[errors]") {
  try {
    static_cast<void>(cohen<int>({4, 4, 4, 5}, {4, 4, 4, 9}, {.missing_value = 9}));
    FAIL("kappa was defined");
  } catch (const ir::undefined_agreement& error) {
    CHECK(error.po() == 1);
    CHECK(error.n() == 3);
  }
  // Two categories that the weights do not tell apart.
  const auto merged = ir::weights::agreement({{1, 1, 0}, {1, 1, 0}, {0, 0, 1}});
  CHECK_THROWS_AS(cohen<int>({1, 2}, {2, 2}, {.weights = merged, .categories = {1, 2, 3}}),
                  ir::undefined_agreement);
  STATIC_REQUIRE(std::is_base_of_v<std::domain_error, ir::undefined_agreement>);
  STATIC_REQUIRE(std::is_base_of_v<std::invalid_argument, ir::invalid_input>);
}

TEST_CASE("Blank rows change nothing but the number dropped", "[missing]") {
  const auto rule = GENERATE(ir::missing::listwise, ir::missing::available, ir::missing::gwet);
  const ir::options<int> chosen{.missing = rule, .missing_value = 9};
  rows padded{{}, {9}, panel[0], panel[1], {9, 9, 9}, {9, 9, 9, 9, 9}, panel[2], panel[3], {}};
  ir::tally<int> counted;
  counted.add_subjects(subjects(padded));
  const auto check = [](ir::statistics found, const ir::statistics& plain) {
    CHECK(std::exchange(found.dropped, 0) == 5);
    CHECK(identical(found, plain));
  };
  check(ir::fleiss_kappa(subjects(padded), chosen), ir::fleiss_kappa(subjects(panel)));
  check(ir::conger_kappa(subjects(padded), chosen), ir::conger_kappa(subjects(panel)));
  check(ir::conger_kappa(counted, chosen), ir::conger_kappa(subjects(panel)));
  check(ir::krippendorff_alpha(counted, chosen), ir::krippendorff_alpha(subjects(panel)));
}

TEST_CASE("No rater's surplus ratings are passed over", "[errors]") {
  CHECK_REFUSED(ir::fleiss_kappa(raters({{1, 2}, {1, 2, 1}, {1, 2}})), "rater 1 has 3");
  CHECK_REFUSED(ir::fleiss_kappa(raters({{1, 2}, {1, 2}, {1, 2, 1}})), "rater 2 has 3");
}

}  // namespace
}  // namespace usage
