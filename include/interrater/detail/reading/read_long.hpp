#pragma once

// The part of reading long format that depends on the types of its ids and labels.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "interrater/detail/kernels/runs.hpp"
#include "interrater/detail/reading/ascending_ids.hpp"
#include "interrater/detail/reading/coded_column.hpp"
#include "interrater/detail/reading/long_census.hpp"
#include "interrater/detail/reading/read_rows.hpp"
#include "interrater/detail/reading/wide_census.hpp"

namespace interrater::detail {

inline constexpr const char* conger_needs_a_rule =
    "Conger's kappa weighs a rater with one rating like one with thousands; for a crowd use "
    "fleiss_kappa or krippendorff_alpha, or else set .missing to missing::available or "
    "missing::listwise";

/// Long format, with its rows grouped by subject, and the words for what may be wrong with them.
template <class Subjects, class Rater, class Label>
class long_reader {
  using subject_id = range_label_t<Subjects>;

 public:
  long_reader(Subjects& subject_ids, coded_column<Rater> raters, coded_column<Label> labels,
              const request<Label>& asked)
      : subject_range_(&subject_ids),
        raters_(std::move(raters)),
        labels_(std::move(labels)),
        asked_(&asked) {
    std::optional<flat_array<code_t>> bounds = ascending_runs(subject_ids, asked.threads);
    if (!bounds) subjects_ = encode_column(subject_ids, labels_.size(), asked.threads);
    const std::size_t rows = bounds ? size_hint(subject_ids) : subjects_.size();
    if (rows != labels_.size() || raters_.size() != labels_.size()) {
      refuse({"the ranges of long_format differ in length: ", rows, " subjects, ", raters_.size(),
              " raters and ", labels_.size(), " labels; give all three one element a rating"});
    }
    codes_ = {subjects_.codes.get(), raters_.codes.get(), labels_.codes.get()};
    if (bounds) {
      rows_.emplace(codes_, std::move(*bounds));
      return;
    }
    if (asked.keep_subjects) appear_in_order_ = sort_ids(subjects_, key_of_);
    // Each thread has a counter for every subject.
    const std::size_t threads =
        thread_count(asked.threads, (std::min)(rows / ratings_worth_a_thread, std::size_t{8}));
    if (rows_.emplace(codes_, key_of_.span(), threads).lost_a_rating()) refuse_missing_id();
  }

  labelled_census<Label, rater_entry, Rater> take_census() {
    const auto fault = [&](std::size_t subject, code_t rater) {
      rater == no_rating ? refuse_missing_id() : refuse_conflict(subject, rater);
    };
    const long_census reader(rows(), codes_, *asked_, fault);
    labelled_census<Label, rater_entry, Rater> counted;
    if (asked_->needs_raters) {
      flat_array<code_t> position = codes_.raters_with_a_rating();
      std::atomic<bool> has_gaps = false;
      counted.rater_ids = raters_.labels;
      sort_labels(counted.rater_ids, position.span());
      counted.subjects =
          reader.with_raters(position.span(), counted.rater_ids.size(), counted.entries,
                             [&](std::size_t subject, code_t rater) {
                               has_gaps.store(true, std::memory_order_relaxed);
                               if (!asked_->rule_was_chosen) {
                                 refuse_gap(subject, quoted_label<Rater>(counted.rater_ids[rater]));
                               }
                             });
      counted.has_gaps = has_gaps;
    } else {
      counted.subjects = reader.without_raters();
    }
    counting_rules rules = *asked_;
    if (std::exchange(rules.find_lone_rater, false)) {
      counted.subjects.lone_rater = reader.find_lone_rater();
      if (counted.subjects.lone_rater != absent) {
        counted.lone_rater_id = raters_.name(counted.subjects.lone_rater);
      }
    }
    count_blocks(counted.subjects, rules);

    const std::size_t codes = codes_.label->shape.codes();
    code_t outside = no_rating;
    counted.scale = scale_of(labels_.labels,
                             counted.entries.size() != 0 ? codes_in_use(counted.entries, codes)
                                                         : codes_in_use(counted.subjects, codes),
                             *asked_, outside);
    if (outside != no_rating) refuse_outside(outside);
    if (asked_->keep_subjects) {
      std::vector<subject_id> ids;
      ids.reserve(rows().subjects());
      const flat_array<code_t> keys = rows().keys();
      for (std::size_t subject = 0; subject < rows().subjects(); ++subject) {
        ids.push_back(id_of(subject, keys));
      }
      counted.subject_ids =
          std::make_shared<subject_list_of<subject_id>>(std::move(ids), appear_in_order_);
    }
    if (asked_->keep_rows) {
      code_t* const subject_of = counted.subject_of_row.extend(labels_.size(), absent);
      for_each_rating([=](std::size_t row, code_t subject, code_t /*rater*/, code_t /*label*/) {
        subject_of[row] = subject;
      });
    }
    return counted;
  }

 private:
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor fills it.
  [[nodiscard]] const grouped_rows& rows() const { return rows_.value(); }

  [[nodiscard]] std::string name_of(std::size_t subject) const {
    return quoted_label(id_of(subject, rows().keys()));
  }

  [[nodiscard]] subject_id id_of(std::size_t subject, const flat_array<code_t>& keys) const {
    if (codes_.subject != nullptr) return subjects_.labels[keys[subject] - 1];
    const std::ranges::range_value_t<Subjects>& id =
        *iterator_at(*subject_range_, rows().bounds()[subject]);
    return subject_id(bare_label(id));
  }

  /// Calls `visit(row, subject, rater, label)` for each rating. `subject` is `absent` if it has
  /// none.
  template <class Visit>
  void for_each_rating(Visit visit) const {
    flat_array<code_t> subject_of_key(codes_.subject != nullptr ? codes_.subject->shape.codes() : 0,
                                      absent);
    const flat_array<code_t> keys = rows().keys();
    for (code_t i = 0; i < keys.size(); ++i) subject_of_key[keys[i]] = i;
    code_t subject = 0;
    codes_.for_each_row(codes_.all(),
                        [&](std::size_t row, code_t code, code_t rater, code_t label) {
                          if (codes_.subject != nullptr) {
                            subject = subject_of_key[key_of_.empty() ? code : key_of_[code]];
                          } else if (row == rows().bounds()[subject + 1]) {
                            ++subject;
                          }
                          if (label != no_rating) visit(row, subject, rater, label);
                        });
  }

  INTERRATER_COLD void refuse_missing_id() const {
    for_each_rating([&](std::size_t row, code_t subject, code_t rater, code_t /*label*/) {
      if (subject != absent && rater != no_rating) return;
      refuse({"the rating at position ", row, " has no ", subject == absent ? "subject" : "rater",
              " id; supply it, or leave the row out"});
    });
  }

  INTERRATER_COLD void refuse_conflict(std::size_t rated, code_t by) const {
    std::size_t first_row = 0;
    code_t first_label = no_rating;
    for_each_rating([&](std::size_t row, code_t subject, code_t rater, code_t label) {
      if (subject != rated || rater != by || label == first_label) return;
      if (first_label != no_rating) {
        refuse({"rater ", raters_.name(by), " rated subject ", name_of(rated),
                " more than once, at positions ", first_row, " and ", row, ", as ",
                labels_.name(first_label), " and ", labels_.name(label),
                "; keep one of them, or set .repeats to repeats::first or repeats::last"});
      }
      first_row = row;
      first_label = label;
    });
  }

  INTERRATER_COLD void refuse_outside(code_t outside) const {
    for_each_rating([&](std::size_t row, code_t subject, code_t rater, code_t label) {
      if (label != outside) return;
      refuse_outside_scale<Label>(
          labels_.labels[label - 1],
          {"position ", row, ", subject ", name_of(subject), ", rater ", raters_.name(rater)});
    });
  }

  INTERRATER_COLD void refuse_gap(std::size_t subject, const std::string& rater) const {
    refuse({"rater ", rater, " did not rate subject ", name_of(subject), ", and ",
            conger_needs_a_rule});
  }

  Subjects* subject_range_;
  coded_column<subject_id> subjects_;  // Empty if the ids ascend.
  coded_column<Rater> raters_;
  coded_column<Label> labels_;
  const request<Label>* asked_;
  long_columns codes_{};
  flat_array<code_t> key_of_;
  bool appear_in_order_ = true;
  std::optional<grouped_rows> rows_;
};

}  // namespace interrater::detail
