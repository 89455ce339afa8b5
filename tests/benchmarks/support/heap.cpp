#include "support/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> bytes_held;
std::atomic<std::size_t> most_bytes_held;

constexpr std::align_val_t default_alignment{__STDCPP_DEFAULT_NEW_ALIGNMENT__};

/// Each block follows a header that holds its size and keeps its alignment.
std::size_t header_size(std::align_val_t alignment) {
  return static_cast<std::size_t>(std::max(alignment, default_alignment));
}

}  // namespace

// The array and nothrow forms call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
  const std::size_t header = header_size(alignment);
  auto* start = static_cast<std::byte*>(std::aligned_alloc(header, (size / header + 2) * header));
  if (start == nullptr) {
    throw std::bad_alloc();
  }
  std::memcpy(start, &size, sizeof size);
  const std::size_t held = bytes_held += size;
  std::size_t most = most_bytes_held;
  while (held > most && !most_bytes_held.compare_exchange_weak(most, held)) {
  }
  return start + header;
}

void operator delete(void* block, std::align_val_t alignment) noexcept {
  if (block == nullptr) {
    return;
  }
  std::byte* start = static_cast<std::byte*>(block) - header_size(alignment);
  std::size_t size = 0;
  std::memcpy(&size, start, sizeof size);
  bytes_held -= size;
  std::free(start);
}

void* operator new(std::size_t size) { return operator new(size, default_alignment); }

void operator delete(void* block) noexcept { operator delete(block, default_alignment); }

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

void operator delete(void* block, std::size_t /*size*/, std::align_val_t alignment) noexcept {
  operator delete(block, alignment);
}

std::size_t bench::peak_heap(const std::function<void()>& call) {
  const std::size_t before = bytes_held;
  most_bytes_held = before;
  call();
  return most_bytes_held - before;
}
