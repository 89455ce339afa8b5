#pragma once

#include <cstddef>
#include <iterator>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

namespace support {

class broken_source : public std::runtime_error {
 public:
  broken_source() : std::runtime_error("the source broke") {}
};

/// The least that an input range may be: no size, one pass, an iterator that cannot be copied, and
/// one element that is overwritten by the next. It throws on reaching element `breaks_at`.
template <class T>
class single_pass {
 public:
  explicit single_pass(std::vector<T> items,
                       std::size_t breaks_at = std::numeric_limits<std::size_t>::max())
      : items_(std::move(items)), breaks_at_(breaks_at) {}

  class iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    explicit iterator(single_pass* source) : source_(source) {}
    iterator(iterator&&) noexcept = default;
    iterator& operator=(iterator&&) noexcept = default;

    const T& operator*() const { return source_->current_; }
    iterator& operator++() {
      source_->fetch();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const {
      return source_->fetched_ > source_->items_.size();
    }

   private:
    single_pass* source_;
  };

  iterator begin() {
    if (fetched_ != 0) throw std::logic_error("a single-pass range was started twice");
    fetch();
    return iterator(this);
  }
  static std::default_sentinel_t end() { return {}; }

 private:
  void fetch() {
    if (fetched_ == breaks_at_) throw broken_source();
    current_ = fetched_ < items_.size() ? items_[fetched_] : T{};
    ++fetched_;
  }

  std::vector<T> items_;
  std::size_t breaks_at_;
  std::size_t fetched_ = 0;
  T current_{};
};

}  // namespace support
