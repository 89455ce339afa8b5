#pragma once

// How many cases a property gets, and from which seeds.
//
//   INTERRATER_CASES=1000000 INTERRATER_SEED=7 build/default/tests/property_tests
//
// Case i has the seed INTERRATER_SEED + i, and a failure prints it. To run that case alone, give
// its seed and INTERRATER_CASES=1.

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace property {

using support::dice;

inline std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : usual;
}

/// Runs `check` on the cases. A property whose cases are dear gets one in `cost` of them.
inline void for_each_case(std::uint64_t cost, const std::function<void(dice&)>& check) {
  const std::uint64_t first = setting("INTERRATER_SEED", 1);
  const std::uint64_t count = (setting("INTERRATER_CASES", 600) + cost - 1) / cost;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    CAPTURE(seed);
    dice random(seed);
    check(random);
  }
}

}  // namespace property
