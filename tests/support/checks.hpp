#pragma once

// Checks that the unit and property tests share.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <interrater/interrater.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace support {

/// The message of the invalid_input that `call` throws, or "accepted".
inline std::string outcome_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const interrater::invalid_input& error) {
    return error.what();
  }
  return "accepted";
}

inline void check_refused(const char* code, const std::function<void()>& call,
                          std::initializer_list<const char*> phrases) {
  INFO(code);
  const std::string message = outcome_of(call);
  for (const char* const phrase : phrases) CHECK_THAT(message, ContainsSubstring(phrase));
}

/// Every floating figure of a result but those of single subjects.
inline std::vector<double> figures_of(const interrater::statistics& found) {
  std::vector<double> figures{found.estimate, found.po,       found.pe,
                              found.se,       found.se_null,  found.z,
                              found.p,        found.ci.lower, found.ci.upper};
  for (const interrater::category_statistics& own : found.per_category) {
    figures.insert(figures.end(), {own.estimate, own.se, own.se_null, own.z, own.p});
  }
  return figures;
}

/// Equal to the last digit, or both NaN.
inline bool same_number(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Whether two results have the same counts, and the same figures to the last digit.
inline bool identical(const interrater::statistics& a, const interrater::statistics& b) {
  return a.n == b.n && a.dropped == b.dropped && a.raters == b.raters &&
         std::ranges::equal(figures_of(a), figures_of(b), same_number);
}

template <class Label>
using row_counts = std::map<std::vector<std::optional<Label>>, double>;

template <class Label>
row_counts<Label> contents_of(const interrater::tally<Label>& rows) {
  row_counts<Label> contents;
  for (const auto& [row, frequency] : rows) contents[row] += frequency;
  return contents;
}

}  // namespace support

/// The expression must throw invalid_input, with each of the phrases in its message.
#define CHECK_REFUSED(expression, ...) \
  support::check_refused(#expression, [&] { static_cast<void>(expression); }, {__VA_ARGS__})
