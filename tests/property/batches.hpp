#pragma once

// Batches of simulated ratings, shaped to reach every way of counting and to leave it midway.

#include <algorithm>
#include <cstddef>
#include <vector>

#include "property/study.hpp"

namespace property {

struct batch {
  std::size_t raters = 2;
  std::vector<int> ratings;  ///< Row-major; from 0 up, or `gap`.

  [[nodiscard]] std::size_t subjects() const { return ratings.size() / raters; }
};

/// Near a size at which counting changes: a vector, a block, a table that starts to pay.
inline std::size_t draw_subject_count(dice& random, std::size_t most) {
  const int near =
      random.one_of({16, 32, 64, 128, 256, 512, 768, 1024, 1296, 2048, 3072, 4096, 10000, 33000});
  return std::min(static_cast<std::size_t>(near + random.between(-1, 1)), most + random.below(2));
}

/// Ratings below `limit`: few or many labels, perhaps with holes between them, perhaps in runs.
inline batch draw_regular_batch(dice& random, int limit, std::size_t most_ratings) {
  batch drawn;
  drawn.raters =
      random.percent(45)
          ? 2
          : random.one_of<std::size_t>({3, 3, 4, 5, 6, 7, 8, 15, 16, 17, 31, 32, 33, 64, 65, 100});
  const int step = random.one_of({1, 1, 1, 2, 5});
  const int labels = std::min(random.one_of({2,  2,  2,  3,   3,   4,   5,   9,   13,   16,
                                             17, 22, 33, 100, 254, 255, 256, 257, 5000, 100000}),
                              (limit - 3) / step);
  const int repeats = random.one_of({0, 0, 90, 99});
  const int gaps = random.one_of({0, 0, 0, 3});
  drawn.ratings.resize(draw_subject_count(random, most_ratings / drawn.raters) * drawn.raters);
  for (std::size_t at = 0; at < drawn.ratings.size(); at += drawn.raters) {
    const bool same_again = at > 0 && random.percent(repeats);
    const int truth = random.between(0, labels - 1);
    for (std::size_t i = at; i < at + drawn.raters; ++i) {
      const int label = 1 + step * (random.percent(40) ? truth : random.between(0, labels - 1));
      drawn.ratings[i] = at > 0 && random.percent(gaps) ? gap : label;
      if (same_again) drawn.ratings[i] = drawn.ratings[i - drawn.raters];
    }
  }
  return drawn;
}

/// As above, and then a few late surprises: a gap, a neighbouring label, a hole filled, an outlier.
inline batch draw_batch(dice& random, int limit, std::size_t most_ratings) {
  batch drawn = draw_regular_batch(random, limit, most_ratings);
  std::vector<int>& ratings = drawn.ratings;
  const int highest = std::ranges::max(ratings);
  for (int surprises = random.between(0, 3); surprises > 0; --surprises) {
    const std::size_t from_end =
        random.below(random.one_of<std::size_t>({1, 20, ratings.size() / 2}));
    ratings[ratings.size() - 1 - from_end] =
        random.one_of({gap, 0, 2, highest + 1, std::min(257, limit - 1), limit - 1});
  }
  ratings[0] = 1;  // Two labels in a complete row, so that every coefficient is defined.
  ratings[1] = std::max(highest, 2);
  return drawn;
}

/// Two raters' pixels in runs, of which the very last may be a gap or a new label.
inline batch draw_mask(dice& random, int labels, int longest_run) {
  batch mask{2, {0, 1}};
  while (mask.subjects() < 12000) {
    const int first = random.between(0, labels - 1);
    const int second = random.percent(70) ? first : random.between(0, labels - 1);
    for (int run = random.between(1, longest_run); run > 0; --run) {
      mask.ratings.insert(mask.ratings.end(), {first, second});
    }
  }
  if (random.percent(50)) mask.ratings.back() = random.one_of({gap, labels});
  return mask;
}

}  // namespace property
