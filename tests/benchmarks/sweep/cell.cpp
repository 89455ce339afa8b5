#include "sweep/cell.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "support/simulation.hpp"
#include "sweep/input.hpp"

namespace bench {
namespace {

constexpr std::array coefficient_names = {"Cohen", "Fleiss", "Conger", "alpha", "AC", "BP"};
constexpr std::array weight_names = {"none",  "linear",   "quadratic", "ordinal", "radical",
                                     "ratio", "circular", "bipolar",   "matrix"};
constexpr std::array missing_names = {"no gaps", "listwise", "available", "gwet"};

// A value that is listed more than once is drawn more often.
constexpr std::array weight_choices = {
    weighting::none,   weighting::none,      weighting::none,    weighting::none,
    weighting::linear, weighting::quadratic, weighting::ordinal, weighting::radical,
    weighting::ratio,  weighting::circular,  weighting::bipolar, weighting::matrix};
constexpr std::array<std::size_t, 6> sizes = {30, 1000, 10'000, 100'000, 1'000'000, 10'000'000};
constexpr std::array<std::size_t, 8> category_counts = {2, 3, 5, 12, 24, 100, 1000, 100'000};
constexpr std::array<std::size_t, 7> rater_counts = {2, 2, 3, 6, 10, 30, 100};
constexpr std::size_t fewest_subjects = 30;
constexpr int scattered_step = 10'007;

/// The position of a cell's value along each dimension.
using position = std::array<std::size_t, 7>;

position extents() {
  return {shapes().size(), coefficient_names.size(), weight_choices.size(), missing_names.size(),
          sizes.size(),    category_counts.size(),   rater_counts.size()};
}

cell cell_at(const position& at) {
  const auto [shape, kind, weights, missing, size, categories, raters] = at;
  const std::size_t m = rater_counts.at(raters);
  return {.shape = shape,
          .how = {static_cast<coefficient>(kind), static_cast<missing_rule>(missing)},
          .weights = weight_choices.at(weights),
          .subjects = std::max(fewest_subjects, (sizes.at(size) + m - 1) / m),
          .raters = m,
          .categories = category_counts.at(categories)};
}

bool suits_layout(const cell& drawn, layout form) {
  constexpr std::size_t most_table_cells = 20'000'000;
  const std::size_t k = drawn.categories;
  const coefficient kind = drawn.how.kind;
  switch (form) {
    case layout::pairs:
      return drawn.raters == 2;
    case layout::contingency_table:
      return drawn.raters == 2 && drawn.how.missing == missing_rule::complete &&
             k * k <= most_table_cells;
    case layout::count_table:
      return kind != coefficient::cohen && kind != coefficient::conger &&
             drawn.subjects * k <= most_table_cells;
    default:
      return true;
  }
}

/// Whether the call makes sense, and the library documents it as within its limits.
bool is_possible(const cell& drawn) {
  const shape& held = shapes()[drawn.shape];
  const missing_rule missing = drawn.how.missing;
  const bool suits_cohen = drawn.raters == 2 && missing <= missing_rule::listwise;
  const bool needs_matrix = drawn.weights > weighting::quadratic;
  return suits_layout(drawn, held.form) && (drawn.how.kind != coefficient::cohen || suits_cohen) &&
         (missing == missing_rule::complete || held.can_have_gaps) &&
         drawn.categories <= std::min(held.most_categories, drawn.ratings() / 3) &&
         (!needs_matrix || drawn.categories <= 1000);
}

/// Deals the values of each dimension about equally often.
class dealer {
 public:
  explicit dealer(std::uint64_t seed) : random_(seed) {
    for (const std::size_t extent : extents()) uses_.emplace_back(extent);
  }

  /// Of some possible cells, the one whose values have been used least.
  cell deal() {
    constexpr int candidates = 100;
    position best{};
    std::size_t least_wear = std::numeric_limits<std::size_t>::max();
    for (int i = 0; i < candidates; ++i) {
      const position at = possible_position();
      std::size_t wear = 0;
      for (std::size_t d = 0; d < at.size(); ++d) wear += uses_[d][at.at(d)] * uses_[d].size();
      if (wear < least_wear) {
        least_wear = wear;
        best = at;
      }
    }
    for (std::size_t d = 0; d < best.size(); ++d) ++uses_[d][best.at(d)];

    cell drawn = cell_at(best);
    drawn.seed = random_.below(1'000'000'000);
    if (shapes()[drawn.shape].can_scatter && random_.below(4) == 0) {
      drawn.label_step = scattered_step;
    }
    return drawn;
  }

  [[nodiscard]] bool used_every_value() const {
    return std::ranges::all_of(uses_, [](const auto& uses) { return std::ranges::min(uses) > 0; });
  }

 private:
  position possible_position() {
    while (true) {
      position at{};
      for (std::size_t d = 0; d < at.size(); ++d) at.at(d) = random_.below(uses_[d].size());
      if (is_possible(cell_at(at))) return at;
    }
  }

  random_source random_;
  std::vector<std::vector<std::size_t>> uses_;
};

}  // namespace

std::vector<cell> draw_cells(std::uint64_t seed, std::size_t count) {
  dealer deck(seed);
  std::vector<cell> cells;
  while (cells.size() < count || !deck.used_every_value()) cells.push_back(deck.deal());
  return cells;
}

std::vector<std::string> describe(const cell& drawn) {
  const shape& held = shapes()[drawn.shape];
  return {held.label_name + (drawn.label_step > 1 ? ", scattered" : ""),
          held.layout_name,
          coefficient_names.at(static_cast<std::size_t>(drawn.how.kind)),
          weight_names.at(static_cast<std::size_t>(drawn.weights)),
          missing_names.at(static_cast<std::size_t>(drawn.how.missing)),
          std::to_string(drawn.ratings()),
          std::to_string(drawn.categories),
          std::to_string(drawn.raters)};
}

}  // namespace bench
