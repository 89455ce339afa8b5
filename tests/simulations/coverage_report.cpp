#include <algorithm>
#include <array>
#include <cstddef>
#include <fstream>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "coverage.hpp"

namespace simulation {
namespace {

constexpr double lowest_allowed = 0.92;

using selection = std::function<bool(const outcome&)>;

bool everything(const outcome& /*each*/) { return true; }

/// Of one method, over some designs.
struct summary {
  std::size_t designs = 0;
  std::size_t short_designs = 0;  ///< Those below the lowest coverage allowed.
  double mean = 0;
  double worst = 1;
  double width = 0;  ///< The mean, as a multiple of Wald's mean.
  double refused = 0;
};

summary summarise(const std::vector<outcome>& outcomes, std::size_t method,
                  const selection& counts = everything) {
  summary found;
  double wald_width = 0;
  for (const outcome& each : outcomes) {
    if (!counts(each)) continue;
    const performance& own = each.methods[method];
    ++found.designs;
    found.short_designs += own.coverage < lowest_allowed ? 1U : 0U;
    found.mean += own.coverage;
    found.worst = std::min(found.worst, own.coverage);
    found.width += own.width;
    found.refused += own.refused;
    wald_width += each.methods[wald_method].width;
  }
  found.mean /= static_cast<double>(found.designs);
  found.refused /= static_cast<double>(found.designs);
  found.width /= wald_width;
  return found;
}

void print_methods(const std::vector<outcome>& outcomes) {
  std::cout
      << "\n| Method | Mean coverage, % | Worst design, % | Designs below 92% | Width against "
         "Wald | Refused, % |\n|---|--:|--:|--:|--:|--:|\n";
  for (std::size_t method = 0; method < outcomes[0].methods.size(); ++method) {
    const summary all = summarise(outcomes, method);
    std::cout << "| " << method_names[method] << " | " << percent(all.mean) << " | "
              << percent(all.worst) << " | " << all.short_designs << " | " << decimal(all.width, 2)
              << " | " << percent(all.refused) << " |\n";
  }
}

/// One row for each name that `group_of` gives, with each method's mean and worst coverage.
void print_groups(const std::vector<outcome>& outcomes, const char* heading,
                  const std::function<std::string(const design&)>& group_of) {
  const std::size_t methods = outcomes[0].methods.size();
  std::cout << "\n| " << heading;
  for (std::size_t method = 0; method < methods; ++method) {
    std::cout << " | " << method_names[method];
  }
  std::cout << " | Score's width against Wald |\n|---|";
  for (std::size_t column = 0; column <= methods; ++column) std::cout << "--:|";
  std::cout << '\n';

  std::vector<std::string> printed;
  for (const outcome& first : outcomes) {
    const std::string group = group_of(first.plan);
    if (std::ranges::find(printed, group) != printed.end()) continue;
    printed.push_back(group);
    const selection in_group = [&](const outcome& each) { return group_of(each.plan) == group; };
    std::cout << "| " << group;
    for (std::size_t method = 0; method < methods; ++method) {
      const summary own = summarise(outcomes, method, in_group);
      std::cout << " | " << percent(own.mean) << " (" << percent(own.worst) << ")";
    }
    std::cout << " | " << decimal(summarise(outcomes, score_method, in_group).width, 2) << " |\n";
  }
}

void print_design(const outcome& each) {
  constexpr std::array weight_names{"", ", linear", ", quadratic"};
  const design& plan = each.plan;
  const performance& score = each.methods[score_method];
  std::cout << "| " << name_of(plan.statistic)
            << weight_names[static_cast<std::size_t>(plan.weights)] << " | " << name_of(plan.rule)
            << (plan.rule != gaps::none && plan.unequal ? ", unequal" : "") << " | "
            << plan.subjects << " x " << plan.raters << " | " << plan.categories
            << (plan.shares == prevalence::even ? " even" : " skewed") << " | "
            << (plan.model == rater_model::thresholds ? "thresholds" : "latent class")
            << (plan.biased ? ", biased" : "") << " | " << decimal(each.truth, 3) << " | "
            << percent(score.coverage) << " | " << percent(score.too_low) << " |\n";
}

void print_short_designs(std::vector<outcome> outcomes) {
  const auto coverage = [](const outcome& each) { return each.methods[score_method].coverage; };
  std::ranges::stable_sort(outcomes, {}, coverage);
  std::cout
      << "\n| Score's worst designs | Ratings | Subjects x raters | Categories | Raters | True "
         "value | Coverage, % | Wholly too low, % |\n|---|---|---|---|---|--:|--:|--:|\n";
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (i < 3 || coverage(outcomes[i]) < lowest_allowed) print_design(outcomes[i]);
  }
}

void print_undefined(const std::vector<outcome>& outcomes) {
  double sum = 0;
  double most = 0;
  for (const outcome& each : outcomes) {
    sum += each.undefined;
    most = std::max(most, each.undefined);
  }
  std::cout << "Samples without an estimate: "
            << decimal(100 * sum / static_cast<double>(outcomes.size()), 3)
            << "% of all, and at most " << percent(most) << "% of a design.\n";
}

/// `shortfall` is how far the figure lies on the wrong side of its target.
bool check_target(const char* target, double shortfall, double allowance) {
  const char* const miss = shortfall <= allowance ? "missed, within simulation noise" : "MISSED";
  std::cout << "- " << target << ": " << (shortfall <= 0 ? "met" : miss) << '\n';
  return shortfall <= allowance;
}

bool check_targets(const summary& score, std::size_t samples) {
  std::cout << "\nTargets for the score interval:\n";
  const bool worst = check_target("no design below 92%", lowest_allowed - score.worst,
                                  noise(lowest_allowed, samples));
  const bool mean =
      check_target("mean between 94.5% and 97%", std::max(0.945 - score.mean, score.mean - 0.97),
                   noise(0.95, samples * score.designs));
  const bool width = check_target("mean width at most 1.2 times Wald's", score.width - 1.2, 0);
  return worst && mean && width;
}

}  // namespace

bool study_coverage(const settings& chosen) {
  const std::vector<outcome> outcomes = simulate_coverage(chosen);
  std::cout << outcomes.size() << " designs of " << chosen.samples << " samples, seed "
            << chosen.seed << ".\n";
  print_undefined(outcomes);
  print_methods(outcomes);
  print_groups(outcomes, "Coefficient", [](const design& plan) { return name_of(plan.statistic); });
  print_groups(outcomes, "Ratings", [](const design& plan) { return name_of(plan.rule); });
  print_groups(outcomes, "Subjects",
               [](const design& plan) { return std::to_string(plan.subjects); });
  print_short_designs(outcomes);
  if (!chosen.chart.empty()) {
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(chosen.chart);
    write_chart(file, outcomes);
  }
  return check_targets(summarise(outcomes, score_method), chosen.samples);
}

}  // namespace simulation
