#include "support/read_pass.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace bench {
namespace {

#ifdef __GNUC__
using block [[gnu::vector_size(32)]] = std::uint64_t;
#else
using block = std::uint64_t;
#endif

#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
__attribute__((target_clones("avx2", "default")))
#endif
std::uint64_t
read_blocks(std::span<const std::byte> bytes) {
  // Four streams side by side keep more cache lines in flight than one does.
  constexpr std::size_t streams = 4;
  constexpr std::size_t step = 2 * sizeof(block);
  const std::size_t stream_size = bytes.size() / (streams * step) * step;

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
  for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof(block) / 8>>(bits)) {
    folded |= word;
  }
  for (const std::byte rest : bytes.subspan(streams * stream_size)) {
    folded |= std::to_integer<std::uint64_t>(rest);
  }
  return folded;
}

}  // namespace

std::uint64_t read_bytes(std::span<const std::byte> bytes) { return read_blocks(bytes); }

}  // namespace bench
