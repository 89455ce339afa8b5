#include "allocation/failing_heap.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> successes_left{-1};
std::atomic<std::int64_t> blocks{0};

void* allocate(std::size_t size) noexcept {
  if (successes_left-- == 0) return nullptr;
  ++blocks;
  return std::malloc(size == 0 ? 1 : size);
}

void release(void* block) noexcept {
  if (block != nullptr) --blocks;
  std::free(block);
}

}  // namespace

void heap::fail_after(std::int64_t successes) { successes_left = successes; }
bool heap::stop_failing() { return successes_left.exchange(-1) < 0; }
std::int64_t heap::blocks_in_use() { return blocks; }

// A sanitizer brings its own version of each form, so each is replaced.
void* operator new(std::size_t size) {
  if (void* const block = allocate(size)) return block;
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t) noexcept { release(block); }
void operator delete[](void* block, std::size_t) noexcept { release(block); }
void operator delete(void* block, const std::nothrow_t&) noexcept { release(block); }
void operator delete[](void* block, const std::nothrow_t&) noexcept { release(block); }
