#include <numeric>
#include <optional>
#include <sstream>

#include "unit/usage.hpp"

namespace usage {
namespace {

const ir::weights squared_distance = ir::weights::quadratic(ir::spacing::value);

/// Skewed scores, row by row. Each rater has a bias and noise.
std::vector<double> unrounded(std::size_t count, std::size_t width, int percent_missing = 0) {
  support::dice random(count + width);
  const auto uniform = [&] { return random.between(1, 1'000'000'000) / 1e9; };
  std::vector<double> scores;
  for (std::size_t i = 0; i < count; ++i) {
    const double truth = 50 - 10 * std::log(uniform());
    for (std::size_t rater = 0; rater < width; ++rater) {
      const double score = truth + static_cast<double>(rater) + 20 * uniform();
      scores.push_back(random.percent(percent_missing) ? not_a_number : score);
    }
  }
  return scores;
}

TEST_CASE("Quadratic kappa of measurements is Lin's concordance", "[measurements]") {
  reals scores = unrounded(3000, 2);
  std::vector<double> x;
  std::vector<double> y;
  for (std::size_t i = 0; i < scores.size(); ++i) (i % 2 == 0 ? x : y).push_back(scores[i]);
  const double mean_x = std::reduce(x.begin(), x.end()) / 3000;
  const double mean_y = std::reduce(y.begin(), y.end()) / 3000;
  double products = 0;
  double squares = 0;
  double differences = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    products += (x[i] - mean_x) * (y[i] - mean_y);
    squares +=
        std::pow(x[i] - mean_x, 2) + std::pow(y[i] - mean_y, 2) + std::pow(mean_x - mean_y, 2);
    differences += std::pow(x[i] - y[i], 2);
  }
  const auto [lowest, highest] = std::ranges::minmax(scores);
  const auto found = cohen(x, y, {.weights = squared_distance});
  CHECK_THAT(found.estimate, is(2 * products / squares));
  CHECK_THAT(found.po, is(1 - differences / 3000 / std::pow(highest - lowest, 2)));
  CHECK((found.categories.empty() && found.per_category.empty() && found.table.rows() == 0));
  CHECK((found.weights.size() == 0 && found.weights.name() == "quadratic"));
  CHECK_THAT((std::ostringstream() << found).str(), ContainsSubstring("measurements"));

  CHECK(cohen(x, y, {.weights = squared_distance, .categories = ir::as_seen}).categories.size() ==
        6000);
  CHECK(cohen(x, y, {.weights = ir::weights::linear(ir::spacing::value)}).table.total() == 3000);
  CHECK(ir::gwet_ac(x, y, {.weights = squared_distance}).categories.size() == 6000);
}

TEST_CASE("More than 1,000 distinct values are measurements", "[measurements]") {
  std::vector<double> scores = unrounded(501, 2);
  scores[1001] = scores[0];
  const auto categories = [&] {
    return ir::krippendorff_alpha(ir::by_subject(std::as_const(scores), 2), ir::level::interval)
        .categories.size();
  };
  CHECK(categories() == 0);
  scores[1000] = scores[0];
  CHECK(categories() == 1000);
}

/// Moments must give what categories give, which the oracle checks.
template <class Coefficient>
void check_against_labels(Coefficient coefficient, reals& scores, std::size_t width,
                          ir::options<double> chosen) {
  chosen.weights = squared_distance;
  chosen.per_subject = true;
  const auto measured = coefficient(ir::by_subject(scores, width), chosen);
  REQUIRE(measured.categories.empty());

  const std::vector<std::optional<double>> optionals(scores.begin(), scores.end());
  const auto labelled = coefficient(ir::by_subject(optionals, width), chosen);
  CAPTURE(support::figures_of(measured), support::figures_of(labelled));
  const auto near = [](double a, double b) {
    return support::same_number(a, b) || std::abs(a - b) <= 1e-11 * std::max(std::abs(a), 1.0);
  };
  CHECK(support::match(measured, labelled, near));

  // Without per_subject, two raters are read only once.
  chosen.per_subject = false;
  CHECK(support::match(coefficient(ir::by_subject(scores, width), chosen), labelled, near));

  chosen.per_subject = true;
  chosen.threads = 2;
  CHECK(identical(measured, coefficient(ir::by_subject(scores, width), chosen)));
  chosen.categories = ir::as_seen;
  CHECK_THAT(coefficient(ir::by_subject(scores, width), chosen).se, WithinRel(measured.se, 1e-10));
}

TEST_CASE("Measurements give the same figures as numbers and as labels", "[measurements]") {
  for (const int gaps : {0, 10}) {
    CAPTURE(gaps);
    check_against_labels(ir::cohen_kappa, unrounded(1301, 2, gaps), 2, {});
    check_against_labels(ir::fleiss_kappa, unrounded(1301, 2, gaps), 2, {});
    check_against_labels(ir::krippendorff_alpha, unrounded(1301, 2, gaps), 2, {});
    reals scores = unrounded(777, 4, gaps);
    for (const auto rule : {ir::missing::listwise, ir::missing::available, ir::missing::gwet}) {
      CAPTURE(rule);
      check_against_labels(ir::fleiss_kappa, scores, 4, {.missing = rule});
      check_against_labels(ir::conger_kappa, scores, 4, {.missing = rule});
      check_against_labels(ir::krippendorff_alpha, scores, 4, {.missing = rule});
    }
  }
}

TEST_CASE("One reading of two raters keeps the digits of two, however close they are",
          "[measurements]") {
  reals scores = unrounded(2000, 3);
  for (const double noise : {1e-7, 1e-3, 1.0, 3.0, 1e3}) {
    for (const double slope : {1.0, 0.5, 0.0, -1.0}) {
      CAPTURE(noise, slope);
      std::vector<double> x;
      std::vector<double> y;
      for (std::size_t at = 0; at < scores.size(); at += 3) {
        x.push_back(scores[at] - 70);
        y.push_back(slope * x.back() + noise * (scores[at + 1] - scores[at + 2]));
      }
      const auto once = cohen(x, y, {.weights = squared_distance});
      const auto twice = cohen(x, y, {.weights = squared_distance, .per_subject = true});
      CHECK(equivalent(once, twice));
      CHECK_THAT(once.se, WithinRel(twice.se, 1e-7));
    }
  }
}

TEST_CASE("One reading keeps its digits over several chunks, and beside a far pair",
          "[measurements]") {
  std::vector<double> scores = unrounded(270'000, 2);
  const auto ratings = ir::by_subject(std::as_const(scores), 2);
  const auto check = [&] {
    const auto twice = ir::cohen_kappa(ratings, {.weights = squared_distance, .per_subject = true});
    CHECK_THAT(ir::cohen_kappa(ratings, {.weights = squared_distance}).se,
               WithinRel(twice.se, 1e-11));
    return twice.estimate;
  };
  // The pair agrees as well as the rest, so it has most of the variance but next to no influence.
  const double kappa = check();
  scores[0] = 70 + 1e6;
  scores[1] = 70 + 1e6 * (1 - std::sqrt(1 - kappa * kappa)) / kappa;
  check();
}

TEST_CASE("Threads change no digit of measurements", "[measurements][threads]") {
  reals scores = unrounded(200'000, 3, 2);
  const auto ratings = ir::by_subject(scores, 3);
  CHECK(identical(
      ir::krippendorff_alpha(ratings, ir::level::interval, {.per_subject = true}),
      ir::krippendorff_alpha(ratings, ir::level::interval, {.per_subject = true, .threads = 2})));
}

TEST_CASE("Measurements whose moments would lose digits give what labels give", "[measurements]") {
  const auto check = [](reals& scores) {
    const auto ratings = ir::by_subject(scores, 2);
    const auto found = ir::cohen_kappa(ratings, {.weights = squared_distance});
    const auto expected =
        ir::cohen_kappa(ratings, {.weights = squared_distance, .categories = ir::as_seen});
    CHECK_THAT(found.estimate, WithinRel(expected.estimate, 1e-9));
    CHECK_THAT(found.se, WithinRel(expected.se, 1e-9));
    CHECK_THAT(found.se_null, WithinRel(expected.se_null, 1e-9));
  };
  std::vector<double> apart = unrounded(900, 2);
  for (std::size_t i = 0; i < apart.size(); i += 2) apart[i] += 1e7;
  check(apart);
  std::vector<double> far_left_out = unrounded(900, 2);
  far_left_out[0] = not_a_number;
  far_left_out[1] = 1e160;
  check(far_left_out);
}

TEST_CASE("An infinite measurement is refused in any part of a long input",
          "[measurements][large]") {
  std::vector<double> scores = unrounded(300'000, 2);
  scores[11] = infinity;
  CHECK_REFUSED(
      ir::cohen_kappa(ir::by_subject(std::as_const(scores), 2), {.weights = squared_distance}),
      "finite");
  scores[10] = not_a_number;  // Even in a subject who is left out.
  CHECK_REFUSED(
      ir::cohen_kappa(ir::by_subject(std::as_const(scores), 2), {.weights = squared_distance}),
      "finite");
}

TEST_CASE("Awkward measurements keep their digits", "[measurements]") {
  const auto changed = [](auto change) {
    std::vector<double> scores = unrounded(900, 2);
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = change(scores[i], i);
    return scores;
  };
  const auto kappa = [](reals& scores, ir::options<double> chosen = {}) {
    chosen.weights = squared_distance;
    return ir::cohen_kappa(ir::by_subject(scores, 2), chosen);
  };
  const auto plain = kappa(unrounded(900, 2));
  for (const double unit : {1e-200, 1e-30, 1e30, 1e200}) {
    CHECK(
        equivalent(plain, kappa(changed([=](double score, std::size_t) { return score * unit; }))));
  }
  CHECK_THAT(kappa(changed([](double score, std::size_t) { return score + 1e7; })).se,
             WithinRel(plain.se, 1e-8));

  // Independent and skewed, so that the test allows for the third moments.
  check_against_labels(
      ir::cohen_kappa,
      changed([](double score, std::size_t i) { return i == 8 || i == 21 ? 2000 : score; }), 2, {});
  check_against_labels(ir::cohen_kappa, changed([](double score, std::size_t i) {
                         return i % 50 == 0 ? -999 : score;
                       }),
                       2, {.missing_value = -999});
  check_against_labels(ir::cohen_kappa, changed([](double score, std::size_t i) {
                         return i < 2 ? std::array{not_a_number, 900.0}[i] : score;
                       }),
                       2, {});
  CHECK_THAT(kappa(changed([](double score, std::size_t i) {
               return i < 2 ? std::array{not_a_number, 1e100}[i] : score;
             })).estimate,
             WithinAbs(plain.estimate, 0.01));

  std::vector<double> constant = unrounded(1500, 2);
  for (std::size_t i = 0; i < constant.size(); i += 2) constant[i] = 3.3;
  CHECK((kappa(constant).estimate == 0 && kappa(constant).se == 0 &&
         kappa(constant).categories.empty()));

  CHECK_REFUSED(
      kappa(changed([](double score, std::size_t i) { return i == 1700 ? infinity : score; })),
      "finite");
  CHECK_REFUSED(
      kappa(changed([](double score, std::size_t i) { return i == 7 ? -999.0F + 1e-5 : score; }),
            {.missing_value = -999}),
      "within rounding");
  CHECK_REFUSED(
      ir::fleiss_kappa(ir::by_subject(unrounded(3000, 6, 30), 6), {.weights = squared_distance}),
      "listwise");
}

TEST_CASE("Measurements can be resampled, clustered and compared", "[measurements]") {
  reals scores = unrounded(600, 2);
  const auto ratings = ir::by_subject(scores, 2);
  const auto plain = ir::cohen_kappa(ratings, {.weights = squared_distance, .per_subject = true});
  const auto resampled =
      ir::cohen_kappa(ratings, {.weights = squared_distance, .interval = ir::percentile{1000, 1}});
  CHECK(resampled.categories.empty());
  CHECK_THAT(resampled.ci.lower, WithinAbs(plain.textbook.ci.lower, plain.se));

  std::vector<int> own_cluster(600);
  std::iota(own_cluster.begin(), own_cluster.end(), 0);
  CHECK_THAT(ir::clustered(plain, std::as_const(own_cluster)).se,
             is(plain.se * std::sqrt(600.0 / 599)));
  CHECK(ir::compare_paired(plain, plain).difference == 0);
}

}  // namespace
}  // namespace usage
