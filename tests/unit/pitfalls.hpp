#pragma once

// The pitfall tests are small made-up inputs of the kinds that users report against other packages.
// Their fractions come from exact arithmetic.

#include <interrater/interrater.hpp>
#include <optional>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace pitfalls {

namespace ir = interrater;

using words = std::vector<std::string>;
using rows = std::vector<std::vector<int>>;
using rows_with_gaps = std::vector<std::vector<std::optional<int>>>;

inline constexpr std::nullopt_t gap = std::nullopt;

inline auto is(double expected) { return WithinRel(expected, 1e-12); }

/// The message of the ir::invalid_input that `call` must throw.
template <class Call>
std::string refusal_of(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const ir::invalid_input& error) {
    return error.what();
  }
  FAIL("the input was accepted");
  return {};
}

}  // namespace pitfalls
