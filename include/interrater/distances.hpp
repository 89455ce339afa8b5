#pragma once

#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "interrater/detail/distance/all_pairs.hpp"
#include "interrater/detail/distance/distance_rows.hpp"
#include "interrater/detail/support/access.hpp"
#include "interrater/detail/support/label.hpp"

namespace interrater {

/// The type of `.distance`: any copyable function of two labels that gives a number. It is used as
/// the disagreement as it is, not squared; `po` and `pe` divide it by its largest value on the
/// scale.
///
/// It must be finite, not negative, and 0 between equal labels. It is taken to be symmetric, and
/// only some pairs are checked both ways. With `.threads` it is called from several at once. With
/// over 512 labels the result keeps a copy for `weights(i, j)`, `clustered` and paired bootstraps,
/// so what it refers to must then outlive those calls.
///
/// A call that is given one throws invalid_input, naming both labels, if it finds these rules
/// broken.
template <class Label>
class distance_function {
 public:
  distance_function() = default;

  template <class Distance>
    requires std::is_invocable_r_v<double, Distance&, const Label&, const Label&> &&
             std::copy_constructible<Distance>
  distance_function(Distance distance)
      : state_([own = std::move(distance)](const std::vector<Label>& scale,
                                           detail::scale_weights& applied) {
          auto rows = detail::rows_of(scale, own);
          rows->name = "custom distance";
          if constexpr (requires { typename Distance::is_set_distance; }) {
            rows->name = own.name;
          }
          applied.distance = std::move(rows);
          applied.make_pairs = detail::make_all_pairs;
        }) {}

  /// Whether it holds one.
  explicit operator bool() const noexcept { return static_cast<bool>(state_); }

 private:
  friend struct detail::access;
  std::function<void(const std::vector<Label>&, detail::scale_weights&)> state_;
};

namespace detail {

/// A distance that follows from the sizes of two sets and of their intersection.
template <double (*Similarity)(double first, double second, double both)>
struct set_distance {
  using is_set_distance = void;

  template <tag_set Tags>
  [[nodiscard]] double operator()(const Tags& a, const Tags& b) const {
    if (a.empty() && b.empty()) return 0;
    const auto before = a.key_comp();
    double both = 0;
    for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();) {
      const bool x_is_next = !before(*y, *x);
      const bool y_is_next = !before(*x, *y);
      both += x_is_next && y_is_next ? 1 : 0;
      if (x_is_next) ++x;
      if (y_is_next) ++y;
    }
    return 1 - Similarity(static_cast<double>(a.size()), static_cast<double>(b.size()), both);
  }

  std::string_view name;
};

constexpr double jaccard_similarity(double first, double second, double both) {
  return both / (first + second - both);
}

constexpr double dice_similarity(double first, double second, double both) {
  return 2 * both / (first + second);
}

constexpr double masi_similarity(double first, double second, double both) {
  const double thirds = 1 + (both == first ? 1 : 0) + (both == second ? 1 : 0);
  return jaccard_similarity(first, second, both) * thirds / 3;
}

}  // namespace detail

/// For `.distance` between two `std::set`s: 1 - |A and B| / |A or B| (Jaccard 1912). Two empty sets
/// have the distance 0.
inline constexpr detail::set_distance<detail::jaccard_similarity> jaccard{"Jaccard distance"};

/// For `.distance` between two `std::set`s: 1 - 2 |A and B| / (|A| + |B|) (Dice 1945). Two empty
/// sets have the distance 0.
inline constexpr detail::set_distance<detail::dice_similarity> dice{"Dice distance"};

/// For `.distance` between two `std::set`s: 1 - J M, where J is the Jaccard similarity and M is 1
/// for equal sets, 2/3 for a subset and 1/3 for any other overlap (Passonneau 2006). Two empty sets
/// have the distance 0.
inline constexpr detail::set_distance<detail::masi_similarity> masi{"MASI distance"};

}  // namespace interrater
