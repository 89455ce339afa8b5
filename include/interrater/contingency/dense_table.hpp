#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "interrater/contingency/cell_kernels.hpp"
#include "interrater/core/buffer.hpp"
#include "interrater/core/compiler.hpp"
#include "interrater/encoding/block.hpp"

namespace interrater::detail {

/// One counter for every possible row of ratings. A row's digits, read as a number, are its cell.
///
/// A loop that adds 1 for each subject is bound by its stores, so this table makes fewer. It counts
/// up to four subjects with one addition in a larger, folded table; a run of equal rows with one
/// addition; and two raters' binary ratings with none.
class dense_table {
 public:
  static constexpr std::size_t max_raters = 16;

  dense_table() = default;

  /// `subjects` is about how many are to come; it decides whether folding pays.
  dense_table(std::size_t raters, std::size_t radix, std::size_t cells, std::size_t subjects)
      : raters_(raters), radix_(radix), counts_(cells) {
    const auto half_fits = [&](std::size_t digits) { return power((digits + 1) / 2) <= 256; };
    in_bulk_ = half_fits(raters);
    for (const std::size_t fold : {2U, 4U}) {
      if (half_fits(fold * raters) &&
          power(fold * raters) <= (std::min)(subjects / 16, std::size_t{8192}))
        fold_ = fold;
    }
    if (fold_ > 1) folded_.resize(power(fold_ * raters));
  }

  [[nodiscard]] bool is_set_up() const { return raters_ != 0; }
  [[nodiscard]] std::size_t raters() const { return raters_; }

  /// Whether the block's digits mean what earlier ones did, and the counters cannot overflow.
  template <class Digit>
  [[nodiscard]] bool accepts(const block<Digit>& rows) const {
    if (rows.raters != raters_ || rows.radix() > radix_ || subjects_ + rows.subjects >= absent)
      return false;
    if (subjects_ == 0) return true;
    return rows.alphabet.empty() == alphabet_.empty() && rows.alphabet.size() >= alphabet_.size() &&
           std::equal(alphabet_.begin(), alphabet_.end(), rows.alphabet.begin());
  }

  template <class Digit>
  void add(const block<Digit>& rows) {
    if (rows.alphabet.size() != alphabet_.size())
      alphabet_.assign(rows.alphabet.begin(), rows.alphabet.end());
    subjects_ += rows.subjects;
    std::size_t done = 0;
    if constexpr (!std::same_as<Digit, code_t>) {
      if (in_bulk_ && rows.subjects >= fold_) done = add_in_bulk(rows);
    }
    add_one_by_one(rows, done);
  }

  /// Moves the folded counts to their cells. Call it before reading the table.
  void unfold() {
    const auto cells = static_cast<code_t>(counts_.size());
    for (code_t group = 0; group < folded_.size(); ++group) {
      if (folded_[group] == 0) continue;
      code_t rest = group;
      for (std::size_t member = 0; member < fold_; ++member, rest /= cells)
        counts_[rest % cells] += folded_[group];
      folded_[group] = 0;
    }
  }

  [[nodiscard]] std::size_t used_cells() const {
    return counts_.size() -
           static_cast<std::size_t>(std::count(counts_.begin(), counts_.end(), 0U));
  }

  /// Calls `visit(codes, frequencies, count)` with the rows that were seen, a few at a time.
  template <class Visit>
  void for_each_batch(Visit visit) const {
    constexpr std::size_t batch = 64;
    std::array<code_t, (batch + 1) * max_raters> codes;
    std::array<double, batch> frequencies;
    const auto code_of = [&](std::size_t digit) {
      if (alphabet_.empty()) return static_cast<code_t>(digit);
      return digit < alphabet_.size() ? alphabet_[digit] : no_rating;  // Spare digits are unused.
    };
    std::array<std::size_t, max_raters> digits{};
    std::array<code_t, max_raters> row{};
    row.fill(code_of(0));
    const std::size_t last = raters_ - 1;
    std::size_t count = 0;
    for (std::size_t first = 0; first < counts_.size(); first += radix_) {
      for (std::size_t digit = 0; digit < radix_; ++digit) {
        // Each row is written whole, and kept if it was seen: no loop or branch to mispredict.
        std::copy(row.begin(), row.end(), &codes[count * raters_]);
        codes[count * raters_ + last] = code_of(digit);
        frequencies[count] = counts_[first + digit];
        count += counts_[first + digit] != 0 ? 1U : 0U;
        if (count == batch) visit(codes.data(), frequencies.data(), std::exchange(count, 0));
      }
      for (std::size_t rater = last; rater-- > 0;) {  // The other digits step like an odometer's.
        digits[rater] = digits[rater] + 1 < radix_ ? digits[rater] + 1 : 0;
        row[rater] = code_of(digits[rater]);
        if (digits[rater] != 0) break;
      }
    }
    visit(codes.data(), frequencies.data(), count);
  }

 private:
  template <class Digit>
  void add_one_by_one(const block<Digit> rows, std::size_t first) {
    const std::size_t radix = radix_;
    std::uint32_t* const counts = counts_.data();
    for (std::size_t subject = first; subject < rows.subjects; ++subject) {
      const Digit* const row = rows.digits + rows.at(subject, 0);
      std::size_t cell = row[0] * radix + row[rows.rater_stride];
      for (std::size_t rater = 2; rater < rows.raters; ++rater)
        cell = cell * radix + row[rater * rows.rater_stride];
      ++counts[cell];
    }
  }

  /// Counts all but the last few subjects, and says how many it took.
  std::size_t add_in_bulk(const block<std::uint8_t>& rows) {
    if (rows.subject_stride == 1) {
      if (counts_.size() == 4) return add_binary_pairs(rows);
      if (comes_in_runs(rows)) return add_runs(rows);
    }
    const std::size_t groups = rows.subjects / fold_;
    std::uint32_t* const table = fold_ > 1 ? folded_.data() : counts_.data();
    if (rows.subject_stride == 1 && raters_ == 2 && fold_ == 2) {
      std::uint16_t* const cells = pair_cells_.at_least(groups + lanes);
      vectorised<fold_neighbours>(cells, groups, rows.digits, rows.digits + rows.rater_stride,
                                  static_cast<std::uint16_t>(radix_));
      count_cells(cells, groups, 1, table);
    } else {
      count_cells(cells_of(rows, groups, fold_), groups, rows.subject_stride, table);
    }
    return groups * fold_;
  }

  /// The cells of `groups` groups, each of `fold` subjects who lie `groups` apart. In a row-major
  /// block a number is made at every position, not only where a row starts: that vectorises, and is
  /// faster than picking.
  split_cells cells_of(const block<std::uint8_t>& rows, std::size_t groups, std::size_t fold) {
    std::array<const std::uint8_t*, 16> places{};  // Two bytes hold at most 16 digits.
    std::size_t digits = 0;
    for (std::size_t member = 0; member < fold; ++member) {
      for (std::size_t rater = 0; rater < raters_; ++rater)
        places[digits++] = rows.digits + rows.at(member * groups, rater);
    }
    const std::size_t positions = (groups - 1) * rows.subject_stride + 1;
    const std::size_t padded = round_up_to_lanes(positions + lanes + 1);
    std::uint8_t* const scratch = halves_.at_least(4 * padded);
    const std::size_t high = digits / 2;
    const auto low_cells = static_cast<std::uint16_t>(power(digits - high));
    if (rows.rater_stride == 1 && fold == 1 && digits == 2 * high) {
      // A row's second half is the first half of a row that starts there.
      const std::uint8_t* const halves =
          number_of({places.data(), high}, positions + high, scratch, scratch + padded);
      return {halves, halves + high, low_cells};
    }
    return {number_of({places.data(), high}, positions, scratch, scratch + padded),
            number_of({places.data() + high, digits - high}, positions, scratch + 2 * padded,
                      scratch + 3 * padded),
            low_cells};
  }

  /// Reads the digits at each position as one number, by Horner's rule, two digits a pass.
  const std::uint8_t* number_of(std::span<const std::uint8_t* const> places, std::size_t positions,
                                std::uint8_t* out, std::uint8_t* spare) const {
    const auto radix = static_cast<std::uint16_t>(radix_);
    const auto radix_squared = static_cast<std::uint16_t>(radix_ * radix_);
    const std::uint8_t* so_far = places[0];
    for (std::size_t next = places.size() % 2; next < places.size(); next += 2) {
      vectorised<combine_digits>(
          out, positions, scaled_digits{so_far, next == 0 ? std::uint16_t{0} : radix_squared},
          scaled_digits{places[next], radix}, places[next + 1]);
      so_far = out;
      std::swap(out, spare);
    }
    return so_far;
  }

  /// The radix to this power, or some number above 2^16.
  [[nodiscard]] std::size_t power(std::size_t exponent) const {
    std::size_t product = 1;
    for (; exponent > 0 && product <= 65536; --exponent) product *= radix_;
    return product;
  }

  std::size_t add_binary_pairs(const block<std::uint8_t>& rows) {
    const std::size_t count = round_down_to_lanes(rows.subjects);
    const auto [first, second, both] =
        vectorised<count_ones>(rows.digits, rows.digits + rows.rater_stride, count);
    counts_[0] += static_cast<std::uint32_t>(count) - first - second + both;
    counts_[1] += second - both;
    counts_[2] += first - both;
    counts_[3] += both;
    return count;
  }

  /// Guesses from a few neighbours, now and then. Either answer gives the same counts.
  bool comes_in_runs(const block<std::uint8_t>& rows) {
    constexpr std::size_t probes = 32;
    if (blocks_++ % 16 == 0 && rows.subjects > probes) {
      std::size_t changes = 0;
      for (std::size_t probe = 0; probe < probes; ++probe) {
        const std::uint8_t* const at = rows.digits + probe * ((rows.subjects - 1) / probes);
        changes += at[0] != at[1] || at[rows.rater_stride] != at[rows.rater_stride + 1] ? 1U : 0U;
      }
      in_runs_ = changes <= probes / 8 + 1;
    }
    return in_runs_;
  }

  std::size_t add_runs(const block<std::uint8_t>& rows) {
    const split_cells cells = cells_of(rows, rows.subjects, 1);
    std::uint8_t* const ends = run_ends_.at_least(rows.subjects + 64);
    vectorised<mark_run_ends>(ends, rows.subjects, cells);
    std::fill_n(ends + rows.subjects, 64, std::uint8_t{0});
    count_runs(cells, ends, rows.subjects, counts_.data());
    return rows.subjects;
  }

  std::size_t raters_ = 0;
  std::size_t radix_ = 0;
  std::size_t fold_ = 1;
  std::uint64_t subjects_ = 0;
  std::size_t blocks_ = 0;
  bool in_bulk_ = false;
  bool in_runs_ = false;
  std::vector<code_t> alphabet_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> folded_;
  buffer<std::uint8_t> halves_;
  buffer<std::uint16_t> pair_cells_;
  buffer<std::uint8_t> run_ends_;
};

}  // namespace interrater::detail
