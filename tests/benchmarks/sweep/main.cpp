// Draws cells from a seed and ranks them by the library's time against a plain loop's.
//
//   benchmark_sweep [seed]                     the whole sweep
//   benchmark_sweep seed cell                  one cell
//   benchmark_sweep seed cell seconds          that cell's library call alone, for a profiler
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "support/stopwatch.hpp"
#include "support/table.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

constexpr std::size_t cell_count = 60;
constexpr std::size_t fewest_ratings_judged = 10'000;
constexpr double failed = std::numeric_limits<double>::infinity();

struct outcome {
  table_cells row;
  std::size_t ratings = 0;
  double ratio = failed;  ///< The library's time over the plain loop's.
};

/// The rivals take turns. Slow ones get two, because the first pays for memory never touched
/// before.
void race_cell(const cell& drawn, outcome& result) {
  constexpr int fewest_turns = 2;
  constexpr int most_turns = 7;
  constexpr double enough_seconds = 0.5;
  const input data = simulate_input(drawn);
  stopwatch library = library_call(data);
  stopwatch plain = plain_call(data);
  std::optional<stopwatch> told = told_call(data);
  double spent = 0;
  for (int turn = 0; turn < (spent < enough_seconds ? most_turns : fewest_turns); ++turn) {
    spent += library.lap();
    spent += plain.lap();
    if (told) spent += told->lap();
  }
  require_same(plain.last_answer(), library.last_answer());
  if (told) require_same(told->last_answer(), library.last_answer());

  result.ratio = library.seconds() / plain.seconds();
  result.row.insert(
      result.row.end(),
      {time_text(library.seconds()),
       time_text(library.seconds() / static_cast<double>(drawn.ratings())),
       ratio_text(result.ratio), told ? ratio_text(library.seconds() / told->seconds()) : ""});
}

outcome measure(const std::vector<cell>& cells, std::size_t number) {
  const cell& drawn = cells.at(number);
  outcome result{.row = describe(drawn), .ratings = drawn.ratings()};
  result.row.insert(result.row.begin(), std::to_string(number));
  try {
    race_cell(drawn, result);
  } catch (const std::exception& error) {
    result.row.push_back(std::string("FAILED: ") + error.what());
  }
  return result;
}

/// The outcomes come worst first.
void print_summary(const std::vector<outcome>& outcomes) {
  std::vector<double> ratios;
  std::string slower;
  for (const outcome& result : outcomes) {
    if (result.ratings < fewest_ratings_judged || result.ratio == failed) continue;
    ratios.push_back(result.ratio);
    if (result.ratio > 1) slower += ' ' + result.row.front();
  }
  if (ratios.empty()) return;
  const double median = (ratios[ratios.size() / 2] + ratios[(ratios.size() - 1) / 2]) / 2;
  std::cout << "\nFrom 10^4 ratings up, "
            << std::ranges::count_if(ratios, [](double ratio) { return ratio > 1; }) << " of "
            << ratios.size() << " cells are slower than the plain loop"
            << (slower.empty() ? "" : ":" + slower) << ".\nThe library takes " << ratio_text(median)
            << " its time at the median, and " << ratio_text(ratios.front()) << " at worst.\n";
}

int report(std::vector<outcome> outcomes) {
  std::ranges::stable_sort(outcomes, std::greater(), &outcome::ratio);
  table_cells titles = cell_titles;
  titles.insert(titles.begin(), "Cell");
  titles.insert(titles.end(), {"Library", "A rating", "Time / plain", "Time / told 0..k-1"});
  std::cout << markdown_header(titles) << '\n';
  for (const outcome& result : outcomes) std::cout << markdown_row(result.row) << '\n';
  print_summary(outcomes);
  return outcomes.front().ratio == failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int profile(const cell& drawn, double seconds) {
  const input data = simulate_input(drawn);
  stopwatch library = library_call(data);
  for (double spent = library.lap(); spent < seconds;) spent += library.lap();
  std::cout << markdown_row(describe(drawn)) << ' ' << time_text(library.seconds()) << '\n';
  return EXIT_SUCCESS;
}

int run(const std::vector<std::string>& arguments) {
  const auto cells = draw_cells(arguments.empty() ? 1 : std::stoull(arguments[0]), cell_count);
  if (arguments.size() == 2) return report({measure(cells, std::stoul(arguments[1]))});
  if (arguments.size() > 2) {
    return profile(cells.at(std::stoul(arguments[1])), std::stod(arguments[2]));
  }
  std::vector<outcome> outcomes(cells.size());
  for (std::size_t number = 0; number < cells.size(); ++number) {
    outcomes[number] = measure(cells, number);
  }
  return report(outcomes);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\nusage: benchmark_sweep [seed [cell [seconds]]]\n";
    return EXIT_FAILURE;
  }
}
