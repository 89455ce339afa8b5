// One subject's ratings, counted by category.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plain/weights.hpp"

namespace bench {

/// Lists every category when they are few, and otherwise only those that the subject has.
class subject_counts {
 public:
  struct entry {
    std::size_t code = 0;
    int count = 0;
  };

  explicit subject_counts(const plain_weights& weights)
      : weights_(&weights),
        dense_(weights.categories() <= (weights.weighted() ? 6U : 16U)),
        counts_(weights.categories()),
        entries_(weights.categories() + 1) {}

  template <class Source>
  void read(const Source& source, std::size_t subject) {
    const std::span counts = counts_;
    const std::span found = entries_;
    std::size_t size = 0;
    if (dense_) {
      source.visit(subject, [&](std::size_t, std::size_t code, int n) { counts[code] += n; });
      size = counts.size();
    } else {
      source.visit(subject, [&](std::size_t, std::size_t code, int n) {
        if (n == 0) return;
        found[size].code = code;
        size += static_cast<std::size_t>(counts[code] == 0);
        counts[code] += n;
      });
    }

    int total = 0;
    std::int64_t squares = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t code = dense_ ? i : found[i].code;
      const int count = counts[code];
      counts[code] = 0;
      found[i] = {.code = code, .count = count};
      total += count;
      squares += std::int64_t{count} * count;
    }
    size_ = size;
    total_ = total;
    squares_ = squares;
  }

  [[nodiscard]] std::span<const entry> entries() const { return {entries_.data(), size_}; }
  [[nodiscard]] int total() const { return total_; }

  /// The mean weight between two of the ratings. There must be two.
  [[nodiscard]] double agreement() const {
    auto sum = static_cast<double>(squares_ - total_);
    for (std::size_t a = 1; weights_->weighted() && a < size_; ++a) {
      double credit = 0;
      for (std::size_t b = 0; b < a; ++b) {
        credit += entries_[b].count * (*weights_)(entries_[a].code, entries_[b].code);
      }
      sum += 2 * entries_[a].count * credit;
    }
    return sum / (total_ * (total_ - 1));
  }

 private:
  const plain_weights* weights_;
  bool dense_;
  std::vector<int> counts_;  ///< All zero between subjects.
  std::vector<entry> entries_;
  std::size_t size_ = 0;
  int total_ = 0;
  std::int64_t squares_ = 0;
};

}  // namespace bench
