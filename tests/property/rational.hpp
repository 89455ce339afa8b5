#pragma once

// Exact rational numbers of any size: just enough for the oracle, and with no other dependency.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace property {

/// A whole number times a power of two. Its digits lie in [-base/2, base/2), so it needs no sign
/// and each value has one form.
class dyadic {
 public:
  explicit dyadic(long double value) {
    for (; value != std::floor(value); --scale_) value *= base;
    while (value != 0) {
      const long double digit = std::fmod(value, static_cast<long double>(base));
      digits_.push_back(static_cast<std::int64_t>(digit));
      value = (value - digit) / base;
    }
    carry();
  }

  /// `a + sign * b`.
  friend dyadic combine(const dyadic& a, int sign, const dyadic& b) {
    const int scale = std::min(a.scale_, b.scale_);
    dyadic sum(scale, static_cast<std::size_t>(std::max(a.top(), b.top()) - scale));
    sum.add(a, 1, a.scale_ - scale);
    sum.add(b, sign, b.scale_ - scale);
    sum.carry();
    return sum;
  }

  friend dyadic operator*(const dyadic& a, const dyadic& b) {
    dyadic product(a.scale_ + b.scale_, a.digits_.size() + b.digits_.size());
    int place = 0;
    for (const std::int64_t digit : b.digits_) product.add(a, digit, place++);
    product.carry();
    return product;
  }

  bool operator==(const dyadic&) const = default;

  friend long double quotient(const dyadic& a, const dyadic& b) {
    return std::ldexp(a.leading() / b.leading(), digit_bits * (a.top() - b.top()));
  }

 private:
  static constexpr int digit_bits = 24;
  static constexpr std::int64_t base = std::int64_t{1} << digit_bits;

  dyadic(int scale, std::size_t length) : digits_(length + 1), scale_(scale) {}

  [[nodiscard]] int top() const { return scale_ + static_cast<int>(digits_.size()); }

  [[nodiscard]] long double leading() const {
    long double value = 0;
    for (const std::int64_t digit : digits_) {
      value = (value + static_cast<long double>(digit)) / base;
    }
    return value;
  }

  void add(const dyadic& other, std::int64_t factor, int place) {
    std::int64_t* out = digits_.data() + place;
    for (const std::int64_t digit : other.digits_) *out++ += factor * digit;
  }

  void carry() {
    std::int64_t over = 0;
    for (std::int64_t& digit : digits_) {
      digit += over;
      over = (digit + base / 2) >> digit_bits;
      digit -= over * base;
    }
    if (over != 0) digits_.push_back(over);
    while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
    for (; !digits_.empty() && digits_.front() == 0; ++scale_) digits_.erase(digits_.begin());
    if (digits_.empty()) scale_ = 0;
  }

  std::vector<std::int64_t> digits_;  // Least significant first.
  int scale_ = 0;                     // The place of the first digit.
};

/// Never reduced: most sums in the oracle have a common denominator.
class rational {
 public:
  rational(long double value = 0) : above_(value), below_(1) {}

  /// The only step that rounds.
  explicit operator long double() const { return quotient(above_, below_); }

  friend rational operator+(const rational& a, const rational& b) { return a.plus(1, b); }
  friend rational operator-(const rational& a, const rational& b) { return a.plus(-1, b); }
  friend rational operator*(const rational& a, const rational& b) {
    return {a.above_ * b.above_, a.below_ * b.below_};
  }
  friend rational operator/(const rational& a, const rational& b) {
    return {a.above_ * b.below_, a.below_ * b.above_};
  }
  rational& operator+=(const rational& other) { return *this = *this + other; }

 private:
  rational(dyadic above, dyadic below) : above_(std::move(above)), below_(std::move(below)) {}

  [[nodiscard]] rational plus(int sign, const rational& other) const {
    if (below_ == other.below_) return {combine(above_, sign, other.above_), below_};
    return {combine(above_ * other.below_, sign, other.above_ * below_), below_ * other.below_};
  }

  dyadic above_;
  dyadic below_;
};

}  // namespace property
