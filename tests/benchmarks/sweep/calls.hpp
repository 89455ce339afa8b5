// The rivals in a cell. Each refers to the input, which must outlive it.
#pragma once

#include <optional>

#include "support/stopwatch.hpp"
#include "sweep/input.hpp"

namespace bench {

/// The library's whole call. Options and tables are made beforehand; a tally is filled in the call.
stopwatch library_call(const input& data);

/// The plain loop, which finds the categories (and the ids of a long format) through hash maps.
stopwatch plain_call(const input& data);

/// The same loop when told that labels and ids count from 0, for inputs where they do.
std::optional<stopwatch> told_call(const input& data);

}  // namespace bench
