#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "interrater/core/compiler.hpp"

namespace interrater::detail {

/// Working memory that only grows, and starts as zeros. Unlike std::vector it is a plain array of
/// `bool` too.
template <class T>
class buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// The array, now at least `size` long, with its contents kept.
  T* at_least(std::size_t size) {
    if (size > size_) grow(size);
    return data();
  }

  [[nodiscard]] T* data() const { return items_.get(); }

 private:
  INTERRATER_NOINLINE void grow(std::size_t size) {
    size = (std::max)(size, 2 * size_);
    auto larger = std::make_unique<T[]>(size);  // NOLINT(modernize-avoid-c-arrays)
    std::copy_n(data(), size_, larger.get());
    items_ = std::move(larger);
    size_ = size;
  }

  std::unique_ptr<T[]> items_;  // NOLINT(modernize-avoid-c-arrays)
  std::size_t size_ = 0;
};

}  // namespace interrater::detail
