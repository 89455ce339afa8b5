// Agreement weights by rank, as a plain loop would hold them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bench {

enum class weighting : std::uint8_t {
  none,
  linear,
  quadratic,
  ordinal,
  radical,
  ratio,
  circular,
  bipolar,
  matrix  ///< The caller's own: half credit for a neighbouring category.
};

/// A k-by-k matrix, unless k is large and sums in O(k) can do its work.
class plain_weights {
 public:
  plain_weights(weighting family, std::size_t k);

  [[nodiscard]] std::size_t categories() const { return k_; }
  [[nodiscard]] bool weighted() const { return family_ != weighting::none; }

  [[nodiscard]] double operator()(std::size_t a, std::size_t b) const {
    if (!weighted()) return static_cast<double>(a == b);
    if (!matrix_.empty()) return matrix_[(a * k_) + b];
    const double distance = static_cast<double>(a > b ? a - b : b - a) * step_;
    return 1 - (family_ == weighting::linear ? distance : distance * distance);
  }

  /// The product of the weights and a vector.
  [[nodiscard]] std::vector<double> times(std::span<const double> shares) const;

 private:
  weighting family_;
  std::size_t k_;
  double step_;  ///< Between neighbouring ranks, on a scale from 0 to 1.
  std::vector<double> matrix_;
};

}  // namespace bench
