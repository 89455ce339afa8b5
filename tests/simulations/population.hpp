#pragma once

#include <cstddef>
#include <vector>

#include "design.hpp"
#include "generator.hpp"

namespace simulation {

inline constexpr int no_rating = -1;

using shares = std::vector<double>;

/// Subjects of one kind, whom the raters rate independently of each other.
struct subject_kind {
  double share;
  std::vector<shares> by_rater;
};

/// There are finitely many kinds of subject, so true values are finite sums, not simulations.
struct population {
  std::vector<subject_kind> kinds;
  std::vector<double> presence;  ///< The chance that each rater rates a subject.
};

population population_of(const design& plan);

/// Appends one subject's ratings.
void draw_subject(const population& from, generator& random, std::vector<int>& ratings);

/// A row-major buffer, one row a subject.
std::vector<int> draw_sample(const population& from, std::size_t subjects, generator& random);

/// What the design's coefficient tends to as the subjects grow. It uses nothing of the library.
double true_value(const population& of, const design& plan);

}  // namespace simulation
