#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>

#include "interrater/detail/kernels/arithmetic.hpp"
#include "interrater/detail/reading/long_columns.hpp"
#include "interrater/detail/support/buckets.hpp"

namespace interrater::detail {

/// The rows' raters and labels, subject by subject.
class grouped_rows {
 public:
  /// For rows that are in order already. Subject i's go from `bounds[i]` to `bounds[i + 1]`.
  grouped_rows(const long_columns& codes, flat_array<code_t> bounds)
      : codes_(codes), bounds_(std::move(bounds)) {}

  /// Sorts the rows by `key_of[code of their subject]`, or by that code if `key_of` is empty. Key 0
  /// is for rows with no subject, which are left out.
  grouped_rows(const long_columns& codes, std::span<const code_t> key_of, std::size_t threads)
      : codes_(codes),
        label_bits_(bits_in(codes.label->shape.codes())),
        rating_bits_(label_bits_ + bits_in(codes.rater->shape.codes())) {
    // Few subjects take one round. Otherwise the first has a few hundred buckets, or a few more if
    // a row then fits a shorter word.
    const int key_bits = bits_in(codes.subject->shape.codes());
    const int low_bits =
        key_bits <= 16 ? 0 : std::clamp(32 - rating_bits_, key_bits - 11, key_bits - 8);
    if (low_bits + rating_bits_ <= 32) {
      sort_into(narrow_, key_of, low_bits, threads);
    } else {
      sort_into(wide_, key_of, (std::min)(low_bits, 64 - rating_bits_), threads);
    }
    drop_unused_keys();
  }

  [[nodiscard]] std::size_t subjects() const { return bounds_.size() - 1; }
  [[nodiscard]] std::span<const code_t> bounds() const { return bounds_.span(); }

  /// The key of each subject, if they were sorted.
  [[nodiscard]] flat_array<code_t> keys() const {
    flat_array<code_t> used;
    for (code_t key = 0; key < has_rows_.size(); ++key) {
      if (has_rows_[key] != 0) used.push_back(key);
    }
    return used;
  }

  /// Whether a rating was left out for want of a subject.
  [[nodiscard]] bool lost_a_rating() const { return lost_a_rating_; }

  [[nodiscard]] bool may_have_gaps() const {
    return codes_.rater->shape.has_gaps || codes_.label->shape.has_gaps;
  }

  void fetch(stretch rows, code_t* raters, code_t* labels) const {
    if (!narrow_.empty()) {
      read_ahead(narrow_.data() + rows.first, rows.count);
      vectorised<unpack<std::uint32_t>>(this, narrow_.data() + rows.first, rows.count, raters,
                                        labels);
    } else if (!wide_.empty()) {
      unpack(this, wide_.data() + rows.first, rows.count, raters, labels);
    } else {
      fetch_codes(*codes_.rater, rows, raters);
      fetch_codes(*codes_.label, rows, labels);
    }
  }

 private:
  template <class Word>
  static Word lowest(int bits) {
    return static_cast<Word>(~std::uint64_t{0} >> (64 - bits));
  }

  template <class Word>
  static void unpack(const grouped_rows* self, const Word* words, std::size_t count, code_t* raters,
                     code_t* labels) {
    step_exactly(count, [=, shift = self->label_bits_, rating = lowest<Word>(self->rating_bits_),
                         label = lowest<Word>(self->label_bits_)](std::size_t i) {
      raters[i] = static_cast<code_t>((words[i] & rating) >> shift);
      labels[i] = static_cast<code_t>(words[i] & label);
    });
  }

  /// Sorts by all but the `low_bits` of the keys, and then each bucket by those. In one round,
  /// nearly every row would miss the cache.
  template <class Word>
  void sort_into(flat_array<Word>& words, std::span<const code_t> key_of, int low_bits,
                 std::size_t threads) {
    const std::size_t low_keys = std::size_t{1} << low_bits;
    const int key_shift = low_bits > 0 ? rating_bits_ : 0;
    const auto list = [&](std::size_t part, auto put) {
      const auto put_strip = [=, bits = label_bits_](stretch some, code_t* keys,
                                                     const code_t* raters, const code_t* labels) {
        for (std::size_t i = 0; i < some.count && !key_of.empty(); ++i) keys[i] = key_of[keys[i]];
        for (std::size_t i = 0; i < some.count; ++i) {
          put(keys[i] >> low_bits, static_cast<Word>(keys[i] & (low_keys - 1)) << key_shift |
                                       Word{raters[i]} << bits | labels[i]);
        }
      };
      const long_columns wanted =
          put.keys_only ? long_columns{codes_.subject, nullptr, nullptr} : codes_;
      wanted.for_each_strip(part_of(codes_.all().count, part, threads), put_strip);
    };
    std::tie(bounds_, words) =
        buckets<Word>((codes_.subject->shape.codes() >> low_bits) + 1, list, threads).release();
    if (low_bits > 0) {
      const flat_array<code_t> coarse = std::exchange(bounds_, {});
      const std::size_t count = coarse.size() - 1;
      bounds_.add(count * low_keys + 1)[0] = 0;
      in_parallel(threads, [&](std::size_t part) {
        for (std::size_t high = part; high < count; high += threads) {
          sort_bucket(words.span().subspan(coarse[high], coarse[high + 1] - coarse[high]),
                      coarse[high], bounds_.span().subspan(1 + high * low_keys, low_keys));
        }
      });
    }
    for (const Word word : words.span().first(bounds_[1])) {
      lost_a_rating_ |= (word & lowest<Word>(label_bits_)) != no_rating;
    }
  }

  /// The bucket begins at row `first`. `ends` is told where the rows of each of its keys end.
  template <class Word>
  void sort_bucket(std::span<Word> words, code_t first, std::span<code_t> ends) const {
    const auto list = [words, shift = rating_bits_](std::size_t /*part*/, auto put) {
      for (const Word word : words) put(static_cast<std::size_t>(word >> shift), word);
    };
    const auto [bounds, sorted] = buckets<Word>(ends.size(), list).release();
    std::copy(sorted.begin(), sorted.end(), words.begin());
    for (std::size_t key = 0; key < ends.size(); ++key) ends[key] = first + bounds[key + 1];
  }

  void drop_unused_keys() {
    const std::size_t keys = bounds_.size() - 1;
    code_t* const bounds = bounds_.data();
    std::uint8_t* const has_rows = has_rows_.extend(keys);
    std::size_t count = 0;
    for (std::size_t key = 1; key < keys; ++key) {
      const std::uint8_t is_used = bounds[key] != bounds[key + 1] ? 1 : 0;
      bounds[count] = bounds[key];
      count += has_rows[key] = is_used;
    }
    bounds[count] = bounds[keys];
    bounds_.shrink(count + 1);
  }

  long_columns codes_;
  flat_array<code_t> bounds_;
  flat_array<std::uint8_t> has_rows_;  // By key.
  bool lost_a_rating_ = false;
  // From the lowest bit, a sorted row is its label's code, its rater's, and part of its key.
  int label_bits_ = 0;
  int rating_bits_ = 0;
  flat_array<std::uint32_t> narrow_;
  flat_array<std::uint64_t> wide_;
};

}  // namespace interrater::detail
