// The limit for any code that must look at every rating: the time to read them and do no more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/stopwatch.hpp"

namespace bench {

/// The bitwise or of all the bytes, a word at a time.
std::uint64_t read_bytes(std::span<const std::byte> bytes);

/// Times a pass over contiguous ranges, which must outlive the stopwatch.
template <class... Ranges>
stopwatch reading_of(const Ranges&... ranges) {
  return stopwatch([&ranges...] {
    const std::uint64_t bits = (read_bytes(std::as_bytes(std::span(ranges))) | ...);
    return answer{.estimate = static_cast<double>(bits)};
  });
}

}  // namespace bench
