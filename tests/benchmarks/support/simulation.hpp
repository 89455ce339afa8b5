// Seeded, simulated ratings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace bench {

/// SplitMix64 (Steele, Lea and Flood 2014): quick, and the same with every standard library.
class random_source {
 public:
  explicit random_source(std::uint64_t seed) : state_(seed) {}

  /// Uniform on [0, 1).
  double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  /// Uniform on 0 to bound - 1, for a bound below 2^32.
  std::size_t below(std::size_t bound) { return ((next() >> 32U) * bound) >> 32U; }

  /// Fisher and Yates' shuffle, with one order for all the parallel ranges.
  template <class First, class... Others>
  void shuffle(First& first, Others&... others) {
    for (std::size_t size = first.size(); size > 1; --size) {
      const std::size_t pick = below(size);
      std::swap(first[size - 1], first[pick]);
      (std::swap(others[size - 1], others[pick]), ...);
    }
  }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

/// The code of a missing rating.
inline constexpr int gap = -1;

struct study {
  std::size_t subjects = 0;
  std::size_t raters = 2;
  std::size_t categories = 5;
  double gap_rate = 0;
  std::uint64_t seed = 1;
};

/// Row-major codes, 0 to categories - 1, from a latent-class model: each rater reports the
/// subject's class or guesses, at the rate that makes two raters agree 70% of the time.
std::vector<int> simulate(const study& design);

template <class Label>
struct label_pairs {
  std::vector<Label> x;
  std::vector<Label> y;
};

/// Splits the row-major codes of two raters into a range of labels for each.
template <class Label, class ToLabel>
label_pairs<Label> split_pairs(std::span<const int> codes, ToLabel to_label) {
  label_pairs<Label> pairs;
  pairs.x.reserve(codes.size() / 2);
  pairs.y.reserve(codes.size() / 2);
  for (std::size_t i = 0; i < codes.size(); i += 2) {
    pairs.x.push_back(to_label(codes[i]));
    pairs.y.push_back(to_label(codes[i + 1]));
  }
  return pairs;
}

template <class Number>
label_pairs<Number> simulate_pairs(std::size_t subjects, std::size_t categories) {
  return split_pairs<Number>(simulate({.subjects = subjects, .categories = categories}),
                             [](int code) { return static_cast<Number>(code); });
}

/// Two segmentation masks in runs of geometric length. The second moves each border by up to
/// three pixels and draws a new label for one region in five.
label_pairs<std::uint8_t> simulate_masks(std::size_t pixels, std::size_t categories,
                                         double mean_run);

/// How many raters chose each category, one row a subject.
std::vector<std::vector<double>> count_rows(std::span<const int> codes, std::size_t raters,
                                            std::size_t categories);

/// The contingency table of two raters' complete pairs, each counted `times`.
std::vector<std::vector<double>> cross_rows(std::span<const int> codes, std::size_t categories,
                                            double times = 1);

}  // namespace bench
