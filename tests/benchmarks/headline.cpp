// The library's whole call, with no categories declared, against the hand-written loop.
#include <array>
#include <cstddef>
#include <cstdint>
#include <interrater/interrater.hpp>
#include <span>
#include <string>
#include <vector>

#include "plain/coefficients.hpp"
#include "support/baselines.hpp"
#include "support/read_pass.hpp"
#include "support/simulation.hpp"
#include "support/table.hpp"

namespace bench {
namespace {

namespace ir = interrater;

constexpr int turns = 5;
constexpr std::size_t million = 1'000'000;
constexpr std::size_t raters = 6;
constexpr std::size_t categories = 5;

template <class Label>
table_cells race_cohen(benchmark::State& state, const label_pairs<Label>& pairs, std::size_t k,
                       double target) {
  return run_race(
      state, {.baseline = stopwatch([&] { return loop_cohen(pairs.x, pairs.y, k); }),
              .library = stopwatch([&] { return answer_of(ir::cohen_kappa(pairs.x, pairs.y)); }),
              .reading = reading_of(pairs.x, pairs.y),
              .target = target});
}

void add_cohen_rows() {
  add_row("cohen/int32", "10^7 int32 pairs, 5 categories", turns, [](benchmark::State& state) {
    return race_cohen(state, simulate_pairs<std::int32_t>(10 * million, categories), categories, 2);
  });
  add_row("cohen/uint8", "10^8 uint8 pairs, 2 categories", turns, [](benchmark::State& state) {
    return race_cohen(state, simulate_pairs<std::uint8_t>(100 * million, 2), 2, 8);
  });
  for (const int run : {200, 30}) {
    for (const std::size_t k : {4U, 12U, 20U}) {
      add_row("cohen/masks/run" + std::to_string(run) + "/k" + std::to_string(k),
              "10^8 uint8 pairs in runs of about " + std::to_string(run) + ", " +
                  std::to_string(k) + " categories",
              turns, [run, k](benchmark::State& state) {
                return race_cohen(state, simulate_masks(100 * million, k, run), k, 3);
              });
    }
  }
  add_row("cohen/string", "10^6 std::string pairs, 5 labels", turns, [](benchmark::State& state) {
    // Short enough to lie inside their strings, so the reading pass covers the text.
    constexpr std::array<const char*, categories> names = {"very negative", "negative", "neutral",
                                                           "positive", "very positive"};
    const auto pairs = split_pairs<std::string>(
        simulate({.subjects = million, .categories = categories}),
        [&names](int code) { return names.at(static_cast<std::size_t>(code)); });
    return race_cohen(state, pairs, categories, 3);
  });
}

answer baseline_fleiss(std::span<const int> ratings) {
  return textbook_fleiss(count_matrix(ratings, raters, categories));
}

/// Every coefficient races the textbook Fleiss code, and is checked against its own plain loop.
template <class Coefficient>
void add_panel_row(const std::string& name, double target, Coefficient compute, coefficient kind) {
  add_row(name, "10^6 x 6, 5 categories", turns, [=](benchmark::State& state) {
    const auto codes = simulate({.subjects = million, .raters = raters, .categories = categories});
    const std::span<const int> ratings = codes;
    return run_race(
        state,
        {.baseline = stopwatch([&] { return baseline_fleiss(ratings); }),
         .library = stopwatch([&] { return answer_of(compute(ir::by_subject(ratings, raters))); }),
         .reading = reading_of(ratings),
         .target = target,
         .expected = plain_answer(coded_ratings(ratings, raters), {.kind = kind},
                                  plain_weights(weighting::none, categories))});
  });
}

/// A call goes through many studies, more than a branch predictor can learn by heart.
table_cells race_small_studies(benchmark::State& state) {
  constexpr std::size_t studies = 1000;
  constexpr std::size_t subjects = 30;
  constexpr std::size_t study_size = subjects * raters;
  const auto codes =
      simulate({.subjects = studies * subjects, .raters = raters, .categories = categories});

  const auto each_study = [&codes](auto analyse) {
    const auto sum_answers = [&codes, analyse] {
      double estimates = 0;
      double errors = 0;
      for (std::size_t study = 0; study < studies; ++study) {
        const answer one = analyse(std::span(codes).subspan(study * study_size, study_size));
        estimates += one.estimate;
        errors += one.se.value_or(0);
      }
      return answer{.estimate = estimates, .se = errors};
    };
    return stopwatch(sum_answers).scaled(1.0 / studies);
  };
  return run_race(state, {.baseline = each_study(baseline_fleiss),
                          .library = each_study([](std::span<const int> ratings) {
                            return answer_of(ir::fleiss_kappa(ir::by_subject(ratings, raters)));
                          }),
                          .reading = reading_of(codes).scaled(1.0 / studies),
                          .target = 1.0 / 6});
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  add_cohen_rows();
  add_panel_row("fleiss/large", 5, ir::fleiss_kappa, coefficient::fleiss);
  add_panel_row("conger/large", 4, ir::conger_kappa, coefficient::conger);
  add_panel_row("alpha/large", 4, ir::krippendorff_alpha, coefficient::alpha);
  add_panel_row("ac1/large", 4, ir::gwet_ac, coefficient::gwet_ac);
  add_row("fleiss/small", "30 x 6, 5 categories", 4 * turns, race_small_studies);
  return run_table(argc, argv, race_titles);
}
