// Long format that random draws seldom give, each built to take one turn of its reader.

#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "property/row_by_row.hpp"

namespace property::rare_turns {
namespace {

TEST_CASE("Long format with more raters and labels than share a word", "[turns]") {
  constexpr int count = 70'000;
  matrix columns(3);
  for (int row = 0; row < 2 * count; ++row) {
    // Each subject's two raters are 65,536 apart, and half of them agree.
    const int subject = row % count;
    columns[0].push_back(subject);
    columns[1].push_back(subject + row / count * 65'536);
    columns[2].push_back(row >= count && subject % 2 == 1 ? subject - 1 : subject);
  }
  const auto found = ir::fleiss_kappa(ir::long_format(columns[0], columns[1], columns[2]));
  REQUIRE((found.po == 0.5 && found.n == count && found.raters == count + 65'536));
}

/// Subject, rater and label. `place(subject, i)` is the rater of a subject's i-th row.
matrix in_long_format(const study& asked,
                      const std::function<std::size_t(std::size_t, std::size_t)>& place) {
  matrix columns(3);
  for (std::size_t subject = 0; subject < asked.rows.size(); ++subject) {
    for (std::size_t i = 0; i < asked.raters(); ++i) {
      columns[0].push_back(static_cast<int>(subject));
      columns[1].push_back(static_cast<int>(place(subject, i)));
      columns[2].push_back(asked.rows[subject][place(subject, i)]);
    }
  }
  return columns;
}

TEST_CASE("A panel in long format may come in any order", "[turns]") {
  study asked = noisy(method::conger, {3'000, 3, 4, 0});
  for (std::size_t i = 0; i < asked.rows.size(); i += 3) asked.rows[i][0] = 0;
  // One order at first, and then another; and a new order for every subject.
  for (const std::size_t period : {1'024U, 1U}) {
    const matrix columns = in_long_format(
        asked, [=](std::size_t subject, std::size_t i) { return (i + subject / period) % 3; });
    check_layout(asked, ir::long_format(columns[0], columns[1], columns[2]));
  }

  // The first rater turns up late, and until then has no rows, or blank ones.
  for (std::size_t i = 0; i < 2'900; ++i) asked.rows[i][0] = gap;
  const matrix columns =
      in_long_format(asked, [](std::size_t /*subject*/, std::size_t i) { return i; });
  check_layout(asked, ir::long_format(columns[0], columns[1], columns[2]));
  matrix rated(3);
  for (std::size_t cell = 0; cell < 3 * columns[2].size(); ++cell) {
    if (columns[2][cell / 3] != gap) rated[cell % 3].push_back(columns[cell % 3][cell / 3]);
  }
  check_layout(asked, ir::long_format(std::as_const(rated)[0], std::as_const(rated)[1],
                                      std::as_const(rated)[2]));
  const auto early = [&](std::size_t column) {
    return std::vector(columns[column].begin(), columns[column].begin() + 6'000);
  };
  const matrix first{early(0), early(1), early(2)};
  REQUIRE(ir::fleiss_kappa(ir::long_format(first[0], first[1], first[2]), {.missing_value = gap})
              .raters == 2);
}

TEST_CASE("A rater's subjects are told apart however many lie between them", "[turns]") {
  // Rater 2 has two subjects, about 2^16 apart, and rater 3 has only the first.
  for (const int apart : {65'534, 65'535, 65'536}) {
    matrix columns(3);
    for (int row = 0; row < 140'000; ++row) {
      const int subject = row / 2;
      const bool is_rare = subject == 0 || (subject == apart && row % 2 == 0);
      columns[0].push_back(subject);
      columns[1].push_back((row + subject) % 2 + (is_rare ? 2 : 0));
      columns[2].push_back(subject % 3);
    }
    columns[1][2 * static_cast<std::size_t>(apart)] = 2;
    const auto found = ir::fleiss_kappa(ir::long_format(columns[0], columns[1], columns[2]));
    REQUIRE((found.repeated_rows == 0 && found.raters == 4 && found.n == 70'000));
  }
}

TEST_CASE("Over 2^16 shuffled subjects are sorted in two rounds", "[turns]") {
  const study asked = noisy(method::conger, {70'000, 2, 4, 0});
  matrix columns(3);
  for (std::size_t row = 0; row < 140'000; ++row) {
    const std::size_t cell = row * 7'919 % 140'000;
    columns[0].push_back(static_cast<int>(cell / 2));
    columns[1].push_back(static_cast<int>(cell % 2));
    columns[2].push_back(asked.rows[cell / 2][cell % 2]);
  }
  check_layout(asked, ir::long_format(columns[0], columns[1], columns[2]));
}

TEST_CASE("Shuffled long format keeps each subject's id, and notices a missing one", "[turns]") {
  std::vector<std::optional<int>> subjects;
  matrix columns(2);
  for (int row = 0; row < 6'000; ++row) {
    subjects.emplace_back(row * 7 % 3'000 * 2);  // Only even ids.
    columns[0].push_back(row / 3'000);
    columns[1].push_back(row % 5);
  }
  std::vector<int> plain_ids;
  plain_ids.reserve(subjects.size());
  for (const std::optional<int>& id : subjects) plain_ids.push_back(id.value_or(0));
  columns[0][5'000] = 0;
  columns[1][5'000] = 1;
  CHECK_REFUSED(ir::fleiss_kappa(ir::long_format(plain_ids, columns[0], columns[1])),
                "subject 4000", "positions 2000 and 5000");
  subjects[5'000] = std::nullopt;
  CHECK_REFUSED(ir::fleiss_kappa(ir::long_format(subjects, columns[0], columns[1])),
                "position 5000", "no subject id");
}

TEST_CASE("Repeats and missing ids are found anywhere in long format", "[turns]") {
  std::vector<std::optional<int>> raters;
  matrix columns(2);
  for (int row = 0; row < 200'000; ++row) {
    columns[0].push_back(row / 4);
    raters.emplace_back(row % 4);
    columns[1].push_back(row / 4 % 3);
  }
  const auto ratings = ir::long_format(columns[0], raters, columns[1]);
  raters[1] = raters[199'001] = 0;
  REQUIRE(ir::fleiss_kappa(ratings, {.threads = 3}).repeated_rows == 2);

  for (std::size_t row = 8; row < 400; ++row) raters[row] = static_cast<int>(row);  // Now a crowd.
  REQUIRE(ir::conger_kappa(ratings, {.missing = ir::missing::available}).repeated_rows == 2);
  raters[150'002] = std::nullopt;
  CHECK_REFUSED(ir::fleiss_kappa(ratings), "position 150002", "no rater id");
}

}  // namespace
}  // namespace property::rare_turns
