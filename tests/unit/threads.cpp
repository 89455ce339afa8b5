// `.threads`, and calls from several threads at once. ThreadSanitizer runs these too.

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <thread>
#include <utility>
#include <vector>

#include "support/ranges.hpp"
#include "unit/usage.hpp"

namespace usage {
namespace {

// Enough for three threads to get a share each, and no multiple of two or three.
constexpr std::size_t many_subjects = 50003;

TEST_CASE("Threads change no digit, also where each part meets other labels", "[threads]") {
  std::vector<int> flat = simulated(4 * many_subjects, 4);
  for (std::size_t i = flat.size() / 2; i < flat.size(); i += 7) flat[i] = i % 2 == 0 ? -5 : 9;
  const auto ratings = ir::by_subject(std::as_const(flat), 4);
  ir::options<int> chosen{
      .missing = ir::missing::available, .missing_value = 9, .per_subject = GENERATE(false, true)};
  const auto alone = ir::fleiss_kappa(ratings, chosen);
  chosen.threads = GENERATE(0, 3, 1000);
  const auto shared = ir::fleiss_kappa(ratings, chosen);
  CHECK(identical(shared, alone));
  CHECK(shared.categories == ints{-5, 0, 1, 2, 3});
  CHECK(std::ranges::equal(shared.per_subject, alone.per_subject, {},
                           &ir::subject_statistics::influence, &ir::subject_statistics::influence));
}

TEST_CASE("Threads share out two ranges and columns", "[threads]") {
  rows columns{simulated(2 * many_subjects + 1, 5, 1), simulated(2 * many_subjects + 1, 5, 2)};
  const auto alone = cohen(columns[0], columns[1]);
  CHECK(identical(cohen(columns[0], columns[1], {.threads = 3}), alone));
  CHECK(identical(ir::cohen_kappa(raters(columns), {.threads = 2}), alone));
}

TEST_CASE("Any number of threads gives the same error", "[threads]") {
  auto all = in_rows(simulated(3 * many_subjects, 3), 3);
  const auto check_all = [&](const char* fault) {
    for (const int threads : {1, 2, 3}) {
      CHECK_REFUSED(ir::fleiss_kappa(subjects(all), {.categories = {0, 1, 2}, .threads = threads}),
                    fault);
    }
  };
  SECTION("the earlier of two ratings outside the scale") {
    all[30000][2] = 7;
    all[50000][0] = 8;
    check_all("rating 7 (subject 30000, rater 2)");
  }
  SECTION("rows that grow just where the second thread starts") {
    for (std::size_t i = many_subjects / 2; i < all.size(); ++i) all[i].push_back(1);
    check_all("subject 25001 has 4");
    const auto ragged = [&](int threads) {
      return ir::krippendorff_alpha(subjects(all), {.threads = threads});
    };
    CHECK(identical(ragged(1), ragged(2)));
  }
  SECTION("a ragged row just before a rating outside the scale") {
    all[25010].pop_back();
    all[25020][0] = 7;
    check_all("subject 25010 has 2");
  }
}

TEST_CASE("An exception on another thread reaches the caller", "[threads]") {
  const auto ratings = std::views::iota(0, 200000) | std::views::transform([](int i) {
                         if (i == 199990) throw support::broken_source();
                         return i % 3;
                       });
  CHECK_THROWS_AS(ir::fleiss_kappa(ir::by_subject(ratings, 4), {.threads = 3}),
                  support::broken_source);
  // Where rows may be ragged, a part that was lost would go unnoticed.
  CHECK_THROWS_AS(ir::fleiss_kappa(ir::by_subject(ratings, 4),
                                   {.missing = ir::missing::available, .threads = 3}),
                  support::broken_source);
}

TEST_CASE("Concurrent calls may share ratings, a tally and options", "[threads]") {
  rows all = in_rows(simulated(3000, 4), 3);
  const auto ratings = subjects(all);
  ir::tally<int> counted;
  counted.add_subjects(ratings);
  const ir::options<int> chosen{.weights = ir::weights::radical()};
  const auto expected = ir::conger_kappa(ratings, chosen);

  std::vector<ir::result<int>> found(4);
  std::vector<std::thread> workers;
  workers.reserve(found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    workers.emplace_back([&, i] {
      found[i] = i % 2 == 0 ? ir::conger_kappa(ratings, chosen) : ir::conger_kappa(counted, chosen);
    });
  }
  for (std::thread& worker : workers) worker.join();
  for (const ir::result<int>& each : found) CHECK(identical(each, expected));
}

}  // namespace
}  // namespace usage
