#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "interrater/core/compiler.hpp"
#include "interrater/core/numbers.hpp"

namespace interrater::detail {

/// Folds `word` into `hash`. Every input bit reaches the high bits, which hash_index uses.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  hash = (hash ^ word) * golden_ratio;
  return (hash ^ (hash >> 32U)) * golden_ratio;
}

/// Finds items that the caller keeps in an array, by their hash: open addressing, linear probing.
class hash_index {
 public:
  /// The position of the item for which `matches(position)` holds, or `absent`.
  template <class Matches>
  [[nodiscard]] code_t find(std::uint64_t hash, Matches matches) const {
    if (slots_.empty()) return absent;
    const std::uint32_t tag = tag_of(hash);
    for (std::size_t at = home(tag);; at = next(at)) {
      const slot found = slots_[at];
      if (found.item == absent) return absent;
      if (found.tag == tag && matches(found.item)) return found.item;
    }
  }

  /// Makes room for `more` calls of `insert`.
  void reserve(std::size_t more) {
    if (slots_.empty()) size_ = capacity_ = 0;  // As a move leaves it.
    if (size_ + more > capacity_) grow(size_ + more);
  }

  void insert(std::uint64_t hash, code_t item) noexcept {
    place({tag_of(hash), item});
    ++size_;
  }

  /// Starts to load what `find(hash, ...)` will read.
  void expect(std::uint64_t hash) const {
    if (!slots_.empty()) prefetch(&slots_[home(tag_of(hash))]);
  }

 private:
  struct slot {
    std::uint32_t tag = 0;
    code_t item = absent;
  };

  static std::uint32_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint32_t>(hash >> 32U);
  }
  [[nodiscard]] std::size_t home(std::uint32_t tag) const { return tag >> shift_; }
  [[nodiscard]] std::size_t next(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void place(slot filled) noexcept {
    std::size_t at = home(filled.tag);
    while (slots_[at].item != absent) at = next(at);
    slots_[at] = filled;
  }

  INTERRATER_NOINLINE void grow(std::size_t items) {
    // A small table stays nearly empty: there a collision costs more than a cache miss.
    const std::size_t slots_per_item = items < 2048 ? 8 : 2;
    const std::uint64_t count = std::clamp<std::uint64_t>(std::bit_ceil(items * slots_per_item),
                                                          256, std::uint64_t{1} << 32U);
    std::vector<slot> old(static_cast<std::size_t>(count));
    old.swap(slots_);
    shift_ = 32U - static_cast<unsigned>(std::countr_zero(count));
    capacity_ = (std::max)(items, slots_.size() / slots_per_item);
    for (const slot filled : old) {
      if (filled.item != absent) place(filled);
    }
  }

  std::vector<slot> slots_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  unsigned shift_ = 0;
};

/// Makes room for `more` elements, growing geometrically, so that adding them cannot fail.
template <class T>
void make_room(std::vector<T>& items, std::size_t more) {
  if (items.capacity() - items.size() < more) {
    items.reserve((std::max)({items.size() + more, 2 * items.size(), std::size_t{8}}));
  }
}

}  // namespace interrater::detail
