#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "interrater/detail/support/flat_array.hpp"
#include "interrater/detail/support/parallel.hpp"

namespace interrater::detail {

/// Items grouped by a small key, each group in the order in which its items came: a counting sort.
template <class Item>
class buckets {
 public:
  /// Takes the items: first only to count their keys, and then to place them.
  template <bool KeysOnly>
  struct sink {
    static constexpr bool keys_only = KeysOnly;

    void operator()(std::size_t key, Item item) const {
      const code_t position = next[key]++;
      if constexpr (!KeysOnly) items[position] = item;
    }

    code_t* next;
    Item* items;
  };

  /// `list(part, put)` calls the sink `put` for each item of that part, with keys below `keys`. It
  /// is called twice for each part, and each part has a thread. There are under 2^32 items.
  template <class List>
  buckets(std::size_t keys, List list, std::size_t parts = 1) {
    // Part p's items of key k go from next[p * keys + k]. The last part's end where the keys do.
    code_t* const next = bounds_.extend(parts * keys + 1) + 1;
    in_parallel(parts,
                [&](std::size_t part) { list(part, sink<true>{next + part * keys, nullptr}); });
    code_t total = 0;
    for (std::size_t key = 0; key < keys; ++key) {
      for (std::size_t at = key; at < parts * keys; at += keys) {
        total += std::exchange(next[at], total);
      }
    }
    Item* const items = items_.add(total);
    in_parallel(parts,
                [&](std::size_t part) { list(part, sink<false>{next + part * keys, items}); });
    if (parts > 1) std::copy_n(next + (parts - 1) * keys, keys, next);
    bounds_.shrink(keys + 1);
  }

  [[nodiscard]] std::size_t size() const { return bounds_.size() - 1; }
  std::span<Item> operator[](std::size_t key) const {
    return {items_.data() + bounds_[key], bounds_[key + 1] - bounds_[key]};
  }

  /// Where each key's items begin, followed by their number; and all items, key by key.
  [[nodiscard]] std::pair<flat_array<code_t>, flat_array<Item>> release() && {
    return {std::move(bounds_), std::move(items_)};
  }

 private:
  flat_array<code_t> bounds_;
  flat_array<Item> items_;
};

}  // namespace interrater::detail
