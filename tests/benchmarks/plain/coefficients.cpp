#include "plain/coefficients.hpp"

namespace bench {
namespace {

double sum_of(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

/// Each rater meets the mean of the other raters' own shares.
chance_terms conger_chance(const panel_sums& sums, const plain_weights& weights) {
  const std::size_t k = weights.categories();
  const std::size_t raters = sums.totals.size() / k;
  const auto m = static_cast<double>(raters);
  const auto totals_of = [&](std::size_t g) { return std::span(sums.totals).subspan(g * k, k); };

  std::vector<double> per_rating(raters);
  std::vector<double> all_shares(k);
  for (std::size_t g = 0; g < raters; ++g) {
    per_rating[g] = 1 / sum_of(totals_of(g));
    for (std::size_t j = 0; j < k; ++j) all_shares[j] += totals_of(g)[j] * per_rating[g];
  }

  chance_terms chance;
  chance.shifts.reserve(sums.totals.size());
  std::vector<double> others(k);
  for (std::size_t g = 0; g < raters; ++g) {
    for (std::size_t j = 0; j < k; ++j) {
      others[j] = (all_shares[j] - totals_of(g)[j] * per_rating[g]) / (m - 1);
    }
    const std::vector<double> credits = weights.times(others);
    const double mean = dot(totals_of(g), credits) * per_rating[g];
    const double scale = sums.n * per_rating[g] / m;
    chance.pe += mean / m;
    for (const double credit : credits) chance.shifts.push_back(scale * (credit - mean));
  }
  return chance;
}

/// The chance agreement of one rating in each category.
std::vector<double> chance_credits(std::span<const double> shares, coefficient kind,
                                   const plain_weights& weights) {
  if (kind == coefficient::fleiss || kind == coefficient::alpha) return weights.times(shares);
  const auto k = static_cast<double>(shares.size());
  const double all_weights = sum_of(weights.times(std::vector(shares.size(), 1.0)));
  std::vector<double> credits(shares.size(), all_weights / (k * k));
  for (std::size_t j = 0; kind == coefficient::gwet_ac && j < shares.size(); ++j) {
    credits[j] = all_weights / (k * (k - 1)) * (1 - shares[j]);
  }
  return credits;
}

}  // namespace

chance_terms chance_of(const panel_sums& sums, coefficient kind, const plain_weights& weights) {
  if (kind == coefficient::conger) return conger_chance(sums, weights);
  std::vector<double> shares = sums.totals;
  for (double& share : shares) share /= sums.mass;
  chance_terms chance{.shifts = chance_credits(shares, kind, weights)};
  chance.pe = dot(shares, chance.shifts);
  for (double& shift : chance.shifts) shift -= chance.pe;
  return chance;
}

int fewest_ratings(method how, std::size_t raters) {
  if (how.missing == missing_rule::gwet) return how.kind == coefficient::alpha ? 2 : 1;
  return how.missing == missing_rule::available ? 2 : static_cast<int>(raters);
}

}  // namespace bench
