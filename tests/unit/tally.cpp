#include <cmath>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "unit/usage.hpp"

namespace usage {
namespace {

using counted_rows = support::row_counts<int>;

TEST_CASE("A tally keeps each distinct row once", "[tally]") {
  STATIC_REQUIRE(std::ranges::forward_range<ir::tally<int>>);
  ir::tally<int> counted;
  CHECK((counted.empty() && counted.begin() == counted.end() && counted.total() == 0));
  counted.add({1, 2, 2});
  counted.add(ints{1, 2, 2}, 4);
  counted.add({2, 2, 1});
  counted.add({std::nullopt, 1, std::nullopt}, 2);
  counted.add({7, 7, 7}, 0);
  CHECK(counted.size() == 3);
  CHECK(counted.total() == 8);
  CHECK((contents_of(counted) ==
         counted_rows{{{1, 2, 2}, 5}, {{2, 2, 1}, 1}, {{std::nullopt, 1, std::nullopt}, 2}}));
  CHECK(ir::fleiss_kappa(counted).categories == ints{1, 2});
}

TEST_CASE("A tally can be sent row by row and rebuilt", "[tally]") {
  ir::tally<int> sent;
  sent.add_subjects(subjects(in_rows(simulated(600, 3), 3)));
  sent.add({1, std::nullopt, std::nullopt}, 3);
  sent.add(ints{});
  ir::tally<int> received;
  for (const auto& [row, frequency] : sent) received.add(row, frequency);
  CHECK((contents_of(received) == contents_of(sent)));
  CHECK(identical(ir::conger_kappa(received), ir::conger_kappa(sent)));
}

TEST_CASE("Tallies merge by label, whatever each has seen", "[tally]") {
  ir::tally<std::string> left;
  left.add({"yes", "no"}, 2);
  ir::tally<std::string> right;
  right.add({"maybe", ""});
  right.add({"no", "no"});
  right.add({"yes", "no"});
  const support::row_counts<std::string> both{
      {{"yes", "no"}, 3}, {{"no", "no"}, 1}, {{"maybe", std::nullopt}, 1}};
  CHECK((contents_of(left + right) == both));
  right += left;
  CHECK((contents_of(right) == both && right.size() == 3));
  CHECK(left.total() == 2);
}

TEST_CASE("A tally can be added to itself, and used again after a move", "[tally]") {
  ir::tally<int> counted;
  counted.add_subjects(first, second);
  const ir::tally<int>& itself = counted;
  counted += itself;
  counted.add_subjects(itself);
  CHECK(ir::cohen_kappa(counted).n == 40);
  CHECK_THAT(ir::cohen_kappa(counted).estimate, is(their_kappa));

  counted.add({1, 1}, 0.5);
  const ir::tally<int> taken = std::move(counted);
  CHECK(taken.total() == 40.5);
  counted.add_subjects(first, second);  // NOLINT(bugprone-use-after-move)
  CHECK(identical(ir::cohen_kappa(counted), cohen(first, second)));
}

TEST_CASE("A tally takes batches in every wide layout", "[tally]") {
  ir::tally<int> counted;
  counted.add_subjects(raters({first, second}));
  counted.add_subjects(ir::make_contingency_table(first, second));
  counted.add_subjects(ir::by_subject(first, 2));
  counted.add_subjects(ints{}, ints{});
  CHECK(
      (contents_of(counted) ==
       counted_rows{{{0, 0}, 5}, {{0, 1}, 3}, {{1, 1}, 5}, {{1, 2}, 2}, {{2, 0}, 2}, {{2, 2}, 8}}));
}

TEST_CASE("A fractional frequency makes a tally, and all it joins, no sample", "[tally]") {
  ir::tally<int> weighted;
  for (const std::vector<int>& row : panel) weighted.add(row, 0.25);
  ir::tally<int> merged;
  merged.add_subjects(subjects(panel));
  merged += weighted;
  merged.add_subjects(subjects(panel));
  for (const auto& found :
       {ir::fleiss_kappa(weighted), ir::fleiss_kappa(merged), ir::krippendorff_alpha(merged)}) {
    CHECK_THAT(found.estimate, is(panel_kappa));
    CHECK((found.n == 0 && std::isnan(found.se) && std::isnan(found.p) &&
           std::isnan(found.ci.upper)));
  }
}

TEST_CASE("A refused addition leaves a tally as it was", "[tally][errors]") {
  ir::tally<int> counted;
  counted.add_subjects(first, second);
  const auto before = contents_of(counted);
  ir::tally<int> full;
  full.add({8, 8}, 1);
  full.add({9, 9}, 0x1p53 - 10);

  CHECK_REFUSED(counted.add({7, 7}, -1), "times is -1");
  CHECK_REFUSED(counted.add({7, 7}, not_a_number), "times is nan");
  CHECK_REFUSED(counted.add({7, 7}, infinity), "times is inf");
  CHECK_REFUSED(counted.add({7, 7}, 0x1p53 - 9), "2^53");
  CHECK_REFUSED(counted += full, "2^53");
  CHECK_REFUSED(counted.add(reals{7, 7.5}), "rating 7.5");
  CHECK_REFUSED(counted.add({7, std::int64_t{1} << 32}), "rating 4294967296");
  CHECK_REFUSED(counted.add_subjects(first, ints{1}), "rater 1 has 1");
  reals halves{7, 7.5};
  CHECK_REFUSED(counted.add_subjects(halves, halves), "rating 7.5");

  CHECK((contents_of(counted) == before && counted.total() == 10));
  CHECK(identical(ir::cohen_kappa(counted), cohen(first, second)));
  CHECK(ir::cohen_kappa(counted, {.categories = {0, 1, 2}}).n == 10);
}

TEST_CASE("A tally's rows are judged when a coefficient is asked for", "[tally][errors]") {
  ir::tally<int> counted;
  counted.add_subjects(subjects({{1, 1, 2}, {2, 2, 2}, {1, 2}}));
  CHECK_REFUSED(ir::fleiss_kappa(counted), "rows of 3 and of 2", "missing::available");
  CHECK_REFUSED(ir::conger_kappa(counted, {.missing = ir::missing::available}),
                "rows of 3 and of 2");
  CHECK_THAT(ir::fleiss_kappa(counted, {.missing = ir::missing::available}).estimate,
             is(-13.0 / 77));
  CHECK_REFUSED(ir::krippendorff_alpha(counted, {.categories = {1, 3}}), "rating 2",
                "in the tally");
}

TEST_CASE("A tally is assigned as a whole, and its iterator is a forward one", "[tally]") {
  ir::tally<int> source;
  source.add({1, 2}, 3);
  ir::tally<int> target;
  target.add({7, 8});
  target = source;
  source.add({2, 2});
  auto next = target.begin();
  const auto [row, frequency] = *next++;
  CHECK((row == std::vector<std::optional<int>>{1, 2} && frequency == 3));
  CHECK((next == target.end()));
}

}  // namespace
}  // namespace usage
