#include "support/stopwatch.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace bench {
namespace {

void require_close(std::string_view what, double expected, double actual, double tolerance) {
  if (std::abs(expected - actual) <= tolerance) {
    return;
  }
  std::ostringstream message;
  message << std::setprecision(15) << what << " differ: " << expected << " and " << actual;
  throw std::runtime_error(message.str());
}

std::string three_digits(double value) {
  const auto decimals = static_cast<int>(std::clamp(2 - std::floor(std::log10(value)), 0.0, 3.0));
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

/// Each unit is a thousand of the one before.
std::string with_unit(double value, const std::array<const char*, 4>& units) {
  std::size_t unit = 0;
  for (; value >= 1000 && unit + 1 < units.size(); ++unit) {
    value /= 1000;
  }
  return three_digits(value) + ' ' + units.at(unit);
}

}  // namespace

void require_same(const answer& expected, const answer& actual) {
  require_close("estimates", expected.estimate, actual.estimate, 1e-8);
  if (expected.se) {
    const double tolerance = (1e-6 * *expected.se) + 1e-12;
    require_close("standard errors", *expected.se, actual.se.value_or(NAN), tolerance);
  }
}

stopwatch::stopwatch(std::function<answer()> call) : call_(std::move(call)) {}

stopwatch stopwatch::scaled(double scale) const {
  stopwatch copy = *this;
  copy.scale_ *= scale;
  return copy;
}

double stopwatch::lap() {
  constexpr double shortest_lap = 1e-3;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls_per_lap_; ++i) {
    answer_ = call_();
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  best_ = std::min(best_, std::max(spent.count() / calls_per_lap_, 1e-9));
  calls_per_lap_ = static_cast<int>(std::ceil(shortest_lap / best_));
  return spent.count();
}

std::string time_text(double seconds) { return with_unit(seconds * 1e9, {"ns", "µs", "ms", "s"}); }

std::string bytes_text(double bytes) { return with_unit(bytes, {"B", "kB", "MB", "GB"}); }

std::string ratio_text(double ratio) { return three_digits(ratio) + 'x'; }

}  // namespace bench
