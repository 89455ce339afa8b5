// Every way of counting against a std::map, and every label type against `int`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "property/batches.hpp"
#include "support/checks.hpp"

namespace property {
namespace {

/// What a batch must give, from rows that are counted in a map and then added one at a time.
struct naive_results {
  explicit naive_results(const batch& drawn) {
    std::map<std::vector<int>, double> counts;
    const auto length = static_cast<std::ptrdiff_t>(drawn.raters);
    for (auto row = drawn.ratings.begin(); row != drawn.ratings.end(); row += length) {
      ++counts[{row, row + length}];
    }
    for (const auto& [row, count] : counts) rows.add(row, count);
    categories = labels_seen({drawn.ratings});
    const ir::options<int> chosen{
        .weights = ir::weights::linear(), .missing = ir::missing::gwet, .missing_value = gap};
    fleiss = ir::fleiss_kappa(rows, chosen);
    // With many raters and labels, Conger's test would take most of the time.
    if (drawn.raters * categories.size() < 20000) conger = ir::conger_kappa(rows, chosen);
  }

  ir::tally<int> rows;
  std::vector<int> categories;
  ir::statistics fleiss;
  std::optional<ir::statistics> conger;
};

template <class Layout, class Label>
void check_layout(const Layout& ratings, const ir::options<Label>& chosen,
                  const std::vector<Label>& categories, const naive_results& expected) {
  const ir::result<Label> fleiss = ir::fleiss_kappa(ratings, chosen);
  REQUIRE((fleiss.categories == categories));
  REQUIRE(support::identical(fleiss, expected.fleiss));
  if (expected.conger) {
    REQUIRE(support::identical(ir::conger_kappa(ratings, chosen), *expected.conger));
  }
}

/// Counts the batch as `Label`s in both flat layouts, at an odd address and with nothing behind it.
/// `label_of` keeps the order of the ratings.
template <class Label, class LabelOf>
void check_batch(dice& random, const batch& drawn, LabelOf label_of, const Label& no_rating,
                 int threads = 1) {
  CAPTURE(drawn.raters, drawn.subjects(), threads);
  const naive_results expected(drawn);
  const std::size_t offset = random.below(33);
  std::vector<Label> row_major(offset + drawn.ratings.size());
  std::vector<Label> column_major(row_major.size());
  for (std::size_t i = 0; i < drawn.ratings.size(); ++i) {
    row_major[offset + i] = drawn.ratings[i] == gap ? no_rating : label_of(drawn.ratings[i]);
    column_major[offset + i % drawn.raters * drawn.subjects() + i / drawn.raters] =
        row_major[offset + i];
  }
  std::vector<Label> categories(expected.categories.size());
  std::ranges::transform(expected.categories, categories.begin(), label_of);

  ir::options<Label> chosen{.weights = ir::weights::linear(ir::spacing::rank),
                            .missing = ir::missing::gwet,
                            .per_subject = random.percent(15),
                            .threads = threads};
  if (std::ranges::count(drawn.ratings, gap) > 0 || random.percent(30)) {
    chosen.missing_value = no_rating;
  }
  if (std::is_class_v<Label> || random.percent(25)) chosen.categories = categories;
  const auto view = [&](const std::vector<Label>& buffer) {
    return std::span(buffer).subspan(offset);
  };
  check_layout(ir::by_subject(view(row_major), drawn.raters), chosen, categories, expected);
  check_layout(ir::by_rater(view(column_major), drawn.raters), chosen, categories, expected);
}

/// The labels start at the bottom of the type, around 0, or end at its top.
template <class Integer>
void check_integers(dice& random, const batch& drawn, int threads = 1) {
  using limits = std::numeric_limits<Integer>;
  const int highest = std::ranges::max(drawn.ratings);
  const int place = random.between(0, 2);
  const auto label_of = [&](int rating) {
    if (place == 0) return static_cast<Integer>(limits::min() + rating);
    if (place == 1) return static_cast<Integer>(limits::max() - (highest - rating));
    return static_cast<Integer>(rating - (limits::is_signed ? highest / 2 + 1 : 0));
  };
  check_batch(random, drawn, label_of, place == 1 ? limits::min() : limits::max(), threads);
}

constexpr std::uint64_t batch_cost = 30;
constexpr std::size_t usual_size = 20000;

TEST_CASE("Integers of every width are counted as a map counts them", "[counting]") {
  for_each_case(batch_cost, [](dice& random) {
    check_integers<std::uint8_t>(random, draw_batch(random, 255, usual_size));
  });
  for_each_case(batch_cost, [](dice& random) {
    check_integers<std::int16_t>(random, draw_batch(random, 30000, usual_size));
  });
  for_each_case(batch_cost, [](dice& random) {
    check_integers<int>(random, draw_batch(random, 1 << 20, usual_size));
  });
  for_each_case(batch_cost, [](dice& random) {
    check_integers<std::int64_t>(random, draw_batch(random, 1 << 20, usual_size));
  });
}

TEST_CASE("Floating labels are counted as a map counts them", "[counting]") {
  for_each_case(batch_cost, [](dice& random) {
    constexpr int limit = 1 << 20;
    const double origin =
        random.one_of({-1.0, -2.0, 0.0, 0x1p31 - 3, -0x1p31 - 2, 0x1p32 - 2, 0x1p52});
    const double outlier = random.one_of({origin + limit, std::numeric_limits<double>::infinity()});
    const double fraction = origin < 0x1p52 && random.percent(30) ? 0.5 : 0;
    const auto label_of = [&](int rating) {
      const double label = origin + rating + (rating == 0 ? fraction : 0);
      if (label == 0 && random.percent(50)) return -0.0;
      return rating == limit - 1 ? outlier : label;
    };
    const double no_rating = random.one_of({std::numeric_limits<double>::quiet_NaN(), -99.0});
    check_batch(random, draw_batch(random, limit, usual_size), label_of, no_rating);
  });
}

TEST_CASE("Text is counted as a map counts it", "[counting]") {
  for_each_case(2 * batch_cost, [](dice& random) {
    const std::string padding(random.below(20), 'x');
    const auto label_of = [&](int rating) { return padding + std::to_string(rating) + padding; };
    const auto no_rating = random.one_of<std::string>({"", "n/a"});
    check_batch(random, draw_batch(random, 1 << 20, usual_size / 4), label_of, no_rating);
  });
}

TEST_CASE("Rows, two ranges and tables hold exactly what a map counts", "[counting]") {
  for_each_case(2 * batch_cost, [](dice& random) {
    const batch drawn = draw_batch(random, 1 << 20, usual_size);
    const support::row_counts<int> expected = support::contents_of(naive_results(drawn).rows);
    matrix rows(drawn.subjects());
    matrix columns(drawn.raters);
    for (std::size_t i = 0; i < drawn.ratings.size(); ++i) {
      rows[i / drawn.raters].push_back(drawn.ratings[i]);
      columns[i % drawn.raters].push_back(drawn.ratings[i]);
    }
    ir::tally<int> from_rows;
    from_rows.add_subjects(ir::by_subject(std::as_const(rows)));
    REQUIRE((support::contents_of(from_rows) == expected));
    REQUIRE(from_rows.size() == expected.size());
    if (drawn.raters != 2) return;

    const auto table =
        ir::make_contingency_table(std::as_const(columns[0]), std::as_const(columns[1]));
    const auto index = [&](std::optional<int> label) {
      return static_cast<std::size_t>(
          std::ranges::lower_bound(table.labels(), label.value_or(gap)) - table.labels().begin());
    };
    REQUIRE(table.total() == static_cast<double>(drawn.subjects()));
    REQUIRE(std::ranges::all_of(expected, [&](const auto& cell) {
      return table(index(cell.first[0]), index(cell.first[1])) == cell.second;
    }));
  });
}

TEST_CASE("Masks are counted as a map counts them", "[counting]") {
  for_each_case(1000, [](dice& random) {
    // Each number of labels folds the table differently; two labels are counted without one.
    for (const int labels : {2, 3, 4, 5, 20}) {
      check_integers<std::uint8_t>(random, draw_mask(random, labels, 1));
      check_integers<std::uint8_t>(random, draw_mask(random, labels, 300));
    }
  });
}

TEST_CASE("Large batches give the same digits on any number of threads", "[counting]") {
  for_each_case(600, [](dice& random) {
    batch drawn = draw_batch(random, 1 << 20, 2 * usual_size);
    const std::vector<int> once = drawn.ratings;
    while (drawn.ratings.size() < 200000) {
      drawn.ratings.insert(drawn.ratings.end(), once.begin(), once.end());
    }
    drawn.ratings.back() = random.one_of({gap, 0, 777777});
    check_integers<int>(random, drawn, random.one_of({0, 2, 3, 7}));
  });
}

}  // namespace
}  // namespace property
