// The label types of the sweep, and how each spells a category and a gap.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

#include "support/simulation.hpp"

namespace bench {

enum class grade : std::int16_t { unrated = gap };

/// Labels that can serve as their own codes. All but `optional` need `.missing_value` for a gap.
template <class Label>
concept whole_label =
    std::integral<Label> || std::same_as<Label, grade> || std::same_as<Label, std::optional<int>>;

/// The label for a code or a gap. Labels sort as their codes do.
template <class Label>
Label label_for(int code, int step = 1) {
  if constexpr (std::same_as<Label, std::string>) {
    return code == gap ? "" : "class " + std::to_string(1'000'000 + code).substr(1);
  } else if constexpr (std::same_as<Label, double>) {
    return code == gap ? std::numeric_limits<double>::quiet_NaN() : 0.5 * code;
  } else if constexpr (std::same_as<Label, std::optional<int>>) {
    return code == gap ? Label() : code * step;
  } else {
    return static_cast<Label>(code == gap ? gap : code * step);
  }
}

template <class Label>
bool is_gap(const Label& label) {
  if constexpr (std::same_as<Label, std::string>) {
    return label.empty();
  } else if constexpr (std::same_as<Label, double>) {
    return std::isnan(label);
  } else {
    return !std::same_as<Label, bool> && label == label_for<Label>(gap);
  }
}

/// The inverse of `label_for`, with a step of 1.
template <whole_label Label>
int own_code(Label label) {
  if constexpr (std::same_as<Label, std::optional<int>>) {
    return label.value_or(gap);
  } else if constexpr (std::same_as<Label, std::uint8_t>) {
    return static_cast<std::int8_t>(label);  // 255 is the gap, and the codes stay below 128
  } else {
    return static_cast<int>(label);
  }
}

template <class Label>
constexpr std::size_t most_categories() {
  if (std::same_as<Label, bool>) return 2;
  if (sizeof(Label) == 1) return std::numeric_limits<std::int8_t>::max();
  if (sizeof(Label) == 2) return std::numeric_limits<std::int16_t>::max();
  return std::numeric_limits<std::int32_t>::max();
}

template <class Label>
std::string label_name() {
  if (std::same_as<Label, bool>) return "bool";
  if (std::same_as<Label, grade>) return "enum";
  if (std::same_as<Label, double>) return "double";
  if (std::same_as<Label, std::string>) return "string";
  if (std::same_as<Label, std::optional<int>>) return "optional int";
  return (std::is_signed_v<Label> ? "int" : "uint") + std::to_string(8 * sizeof(Label));
}

}  // namespace bench
