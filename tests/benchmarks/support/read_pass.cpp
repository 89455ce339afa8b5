#include "support/read_pass.hpp"

#include <cstring>

namespace bench {
namespace {

#ifdef __GNUC__
using block [[gnu::vector_size(32)]] = std::uint64_t;
#else
using block = std::uint64_t;
#endif

// It calls no template: clang 19 does not emit those that only a cloned function uses.
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
__attribute__((target_clones("avx2", "default")))
#endif
std::uint64_t
read_blocks(const std::byte* bytes, std::size_t size) {
  // Four streams side by side keep more cache lines in flight than one does.
  constexpr std::size_t streams = 4;
  constexpr std::size_t step = 2 * sizeof(block);
  const std::size_t stream_size = size / (streams * step) * step;

  block bits = {};
  for (std::size_t offset = 0; offset < stream_size; offset += step) {
#pragma GCC unroll 4
    for (std::size_t stream = 0; stream < streams; ++stream) {
      const std::byte* place = &bytes[(stream * stream_size) + offset];
      block first;
      block second;
      std::memcpy(&first, place, sizeof(block));
      std::memcpy(&second, place + sizeof(block), sizeof(block));
      bits |= first | second;
    }
  }

  std::uint64_t folded = 0;
  for (std::size_t word = 0; word < sizeof(block) / 8; ++word) {
    std::uint64_t each = 0;
    std::memcpy(&each, reinterpret_cast<const char*>(&bits) + (8 * word), 8);
    folded |= each;
  }
  for (std::size_t rest = streams * stream_size; rest < size; ++rest) {
    folded |= static_cast<std::uint64_t>(bytes[rest]);
  }
  return folded;
}

}  // namespace

std::uint64_t read_bytes(std::span<const std::byte> bytes) {
  return read_blocks(bytes.data(), bytes.size());
}

}  // namespace bench
