#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "interrater/detail/contingency/count_blocks.hpp"

namespace interrater::detail {

/// The number of raters of a wide layout: the length of its longest row with a rating. Blank rows
/// may have any length.
class row_lengths {
 public:
  explicit row_lengths(const counting_rules& rules) : rules_(&rules) {}

  [[nodiscard]] std::size_t longest() const { return longest_; }
  [[nodiscard]] bool is_ragged() const { return is_ragged_; }

  /// Notes a row, whose rating by each rater is `code(rater)`. If it is ragged, and that is not
  /// allowed, `describe(length, usual)` begins the refusal.
  template <class Code, class Describe>
  void note(std::size_t length, Code code, Describe describe) {
    std::size_t rater = 0;
    while (length != longest_ && rater < length && code(rater) == no_rating) ++rater;
    if (length == longest_ || rater == length) return;
    if (longest_ != 0 && !rules_->ragged_rows_allowed()) {
      refuse({describe(length, longest_), "; fill the gaps with missing ratings, ",
              rules_->needs_raters ? "so that each position is one rater"
                                   : "or set .missing = missing::available"});
    }
    is_ragged_ = longest_ != 0;
    longest_ = (std::max)(longest_, length);
  }

 private:
  const counting_rules* rules_;
  std::size_t longest_ = 0;
  bool is_ragged_ = false;
};

/// Takes coded ratings as they come, and keeps them for counting.
class row_keeper {
 public:
  enum class form : std::uint8_t {
    list,
    store,
    fold,     ///< A store that is emptied into a dense table now and then, for endless streams.
    nothing,  ///< Only the shape is wanted, as the ratings will be read again.
  };

  row_keeper(const counting_rules& rules, form how, std::size_t grain, double expected_ratings)
      : rules_(&rules), form_(how), lengths_(rules) {
    if (how == form::store || how == form::fold) {
      store_ =
          std::make_shared<block_store>(true, grain, how == form::store ? expected_ratings : 0);
    }
  }

  [[nodiscard]] std::size_t subjects() const { return subjects_; }
  [[nodiscard]] std::size_t raters() const { return lengths_.longest(); }
  [[nodiscard]] bool is_ragged() const { return lengths_.is_ragged(); }
  [[nodiscard]] double ratings() const { return ratings_; }
  [[nodiscard]] const shared_store& store() const { return store_; }

  /// Every code is below `codes`.
  INTERRATER_NOINLINE void add(const raw_block<code_t>& rows, std::size_t codes) {
    const bool as_before = rows.row_bounds == nullptr && rows.raters == raters();
    for (std::size_t i = 0; i < rows.subjects && !as_before; ++i) {
      lengths_.note(
          rows.row_length(i), [&](std::size_t rater) { return rows.at(i, rater); },
          [&](std::size_t length, std::size_t usual) {
            return join({"the row of subject ", subjects_ + i, " has ", length,
                         " ratings, but earlier rows have ", usual});
          });
    }
    subjects_ += rows.subjects;
    ratings_ += static_cast<double>(rows.row_begin(rows.subjects));
    // Blocks fill short rows up, but a tally keeps their lengths.
    const bool odd = rows.row_bounds != nullptr || rows.raters != raters() ||
                     (store_ && store_->shape.subjects != 0 && rows.raters != store_->shape.raters);
    if (form_ == form::list || (odd && rules_->use == purpose::tally)) {
      list(rows);
    } else if (store_) {
      blocks_(rows, codes, raters(), [&](const block& made) {
        store_->append(made, codes);
        return true;
      });
      if (form_ == form::fold) fold();
    }
  }

  [[nodiscard]] census finish() {
    kept_.raters = raters();
    kept_.is_ragged = is_ragged();
    if (store_ && store_->shape.subjects != 0) kept_.blocks = std::move(store_);
    return std::move(kept_);
  }

 private:
  void list(const raw_block<code_t>& rows) {
    const std::size_t size = rows.row_begin(rows.subjects);
    kept_.rows.reserve(rows.subjects, size);
    code_t* const out = kept_.rows.next();
    if (rows.columns == nullptr) std::copy_n(rows.rows, size, out);
    for (std::size_t rater = 0; rater < rows.raters && rows.columns != nullptr; ++rater) {
      for (std::size_t i = 0; i < rows.subjects; ++i) {
        out[i * rows.raters + rater] = rows.columns[rater][i];
      }
    }
    for (std::size_t i = 0; i < rows.subjects; ++i) {
      const code_t position = kept_.rows.keep(rows.row_length(i), 1);
      if (rules_->keep_subjects) kept_.row_of_subject.push_back(position);
    }
  }

  void fold() {
    if (store_->shape.ratings < 0x1p20) return;
    const cell_numbering numbering(store_->shape, false);
    if (numbering.cells > 0x1p16) return;
    count_patterns(*store_, numbering, {.use = purpose::patterns}, kept_);
    pattern_set<code_t> distinct;
    distinct.add_all(kept_.rows);
    kept_.rows = distinct.take_list();
    store_ = std::make_shared<block_store>(true, store_->shape.grain, 0x1p20);
  }

  const counting_rules* rules_;
  form form_;
  row_lengths lengths_;
  std::size_t subjects_ = 0;
  double ratings_ = 0;
  code_block_maker blocks_;
  shared_store store_;
  census kept_;
};

}  // namespace interrater::detail
