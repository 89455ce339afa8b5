// How the plain loops read ratings. A source has `subjects()`, `raters()` and `frequency(i)`, and
// `visit(i, f)` calls `f(rater, code, count)` for the ratings that subject i has.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "support/simulation.hpp"

namespace bench {

/// Any layout, through `code_at(subject, rater)`, which gives `gap` for a missing rating.
template <class CodeAt>
class wide_source {
 public:
  wide_source(std::size_t subjects, std::size_t raters, CodeAt code_at)
      : subjects_(subjects), raters_(raters), code_at_(code_at) {}

  [[nodiscard]] std::size_t subjects() const { return subjects_; }
  [[nodiscard]] std::size_t raters() const { return raters_; }
  [[nodiscard]] static double frequency(std::size_t /*subject*/) { return 1; }
  [[nodiscard]] int code(std::size_t subject, std::size_t rater) const {
    return code_at_(subject, rater);
  }

  template <class Visitor>
  void visit(std::size_t subject, Visitor visitor) const {
    for (std::size_t rater = 0; rater < raters_; ++rater) {
      const int found = code(subject, rater);
      if (found != gap) visitor(rater, static_cast<std::size_t>(found), 1);
    }
  }

 private:
  std::size_t subjects_;
  std::size_t raters_;
  CodeAt code_at_;
};

/// Row-major codes.
inline auto coded_ratings(std::span<const int> codes, std::size_t raters) {
  return wide_source(codes.size() / raters, raters,
                     [=](std::size_t i, std::size_t g) { return codes[(i * raters) + g]; });
}

/// A row-major matrix of subjects by categories.
class count_source {
 public:
  count_source(std::span<const double> cells, std::size_t k, std::size_t raters)
      : cells_(cells), k_(k), raters_(raters) {}

  [[nodiscard]] std::size_t subjects() const { return cells_.size() / k_; }
  [[nodiscard]] std::size_t raters() const { return raters_; }
  [[nodiscard]] static double frequency(std::size_t /*subject*/) { return 1; }

  template <class Visitor>
  void visit(std::size_t subject, Visitor visitor) const {
    for (std::size_t code = 0; code < k_; ++code) {
      visitor(std::size_t{0}, code, static_cast<int>(cells_[(subject * k_) + code]));
    }
  }

 private:
  std::span<const double> cells_;
  std::size_t k_;
  std::size_t raters_;
};

/// A row-major contingency table. Each cell in use stands for all its subjects.
class table_source {
 public:
  template <class Count>
  table_source(const std::vector<Count>& table, std::size_t k) {
    for (std::size_t a = 0; a < k; ++a) {
      for (std::size_t b = 0; b < k; ++b) {
        const auto count = static_cast<double>(table[(a * k) + b]);
        if (count > 0) cells_.push_back({.codes = {a, b}, .count = count});
      }
    }
  }

  [[nodiscard]] std::size_t subjects() const { return cells_.size(); }
  [[nodiscard]] static std::size_t raters() { return 2; }
  [[nodiscard]] double frequency(std::size_t subject) const { return cells_[subject].count; }
  [[nodiscard]] int code(std::size_t subject, std::size_t rater) const {
    return static_cast<int>(cells_[subject].codes.at(rater));
  }

  template <class Visitor>
  void visit(std::size_t subject, Visitor visitor) const {
    visitor(std::size_t{0}, cells_[subject].codes[0], 1);
    visitor(std::size_t{1}, cells_[subject].codes[1], 1);
  }

 private:
  struct table_cell {
    std::array<std::size_t, 2> codes;
    double count;
  };

  std::vector<table_cell> cells_;
};

}  // namespace bench
