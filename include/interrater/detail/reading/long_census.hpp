#pragma once

// From the grouped rows of long format to a census, in time and memory that follow the ratings,
// never subjects x raters.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "interrater/detail/contingency/row_keeper.hpp"
#include "interrater/detail/reading/subject_reader.hpp"
#include "interrater/detail/support/sort_by_key.hpp"

namespace interrater::detail {

class long_census {
 public:
  /// For `fault` see subject_reader.
  long_census(const grouped_rows& rows, const long_columns& codes, const counting_rules& rules,
              function_ref<void(std::size_t, code_t)> fault)
      : rows_(&rows),
        rules_(&rules),
        rater_codes_(codes.rater->shape.codes()),
        label_codes_(codes.label->shape.codes()),
        row_count_(codes.all().count),
        fault_(fault) {}

  /// Each subject's labels, as a row in no particular order.
  census without_raters() const {
    return keep_rows(static_cast<double>(row_count_),
                     [](subject_reader& reader, stretch subjects, flat_array<code_t>& /*scratch*/) {
                       return reader.read(subjects);
                     });
  }

  /// `position[code]` numbers the `raters` who gave a rating. A panel becomes rows with a column
  /// for each, and a crowd becomes `entries`. `gap(subject, position)` is told of missing ratings.
  census with_raters(std::span<const code_t> position, std::size_t raters,
                     pattern_list<rater_entry>& entries,
                     function_ref<void(std::size_t, code_t)> gap) const {
    const double cells = static_cast<double>(rows_->subjects()) * static_cast<double>(raters);
    if (cells > 2 * static_cast<double>(row_count_)) {
      return list_entries(position, raters, entries, gap);
    }
    return keep_rows(cells, [&](subject_reader& reader, stretch subjects,
                                flat_array<code_t>& scratch) {
      raw_block<code_t> labels = reader.read(subjects);
      const auto comes_before = [&](code_t a, code_t b) { return position[a] < position[b]; };
      if (reader.has_one_panel() && labels.raters == raters &&
          std::is_sorted(reader.raters(), reader.raters() + labels.raters, comes_before)) {
        return labels;
      }
      scratch.shrink(0);
      code_t* const rows = scratch.extend(subjects.count * raters, no_rating);
      for (std::size_t i = 0; i < subjects.count; ++i) {
        code_t* const row = rows + i * raters;
        for (std::size_t at = labels.row_begin(i); at < labels.row_begin(i + 1); ++at) {
          row[position[reader.raters()[at]]] = labels.rows[at];
        }
        if (labels.row_length(i) == 0 || labels.row_length(i) == raters) continue;
        gap(subjects.first + i, static_cast<code_t>(std::find(row, row + raters, no_rating) - row));
      }
      return raw_block<code_t>{subjects.count, raters, rows};
    });
  }

  /// The code of a rater who shares no label with the others, or `absent`.
  [[nodiscard]] code_t find_lone_rater() const {
    subject_reader reader(*rows_, rater_codes_, rules_->on_repeats, fault_);
    lone_rater_search search(rater_codes_ - 1);
    small_array<rater_entry> entries;
    for (std::size_t first = 0; first < rows_->subjects() && search.goes_on(); first += 64) {
      const raw_block<code_t> labels =
          reader.read({first, (std::min)(rows_->subjects() - first, std::size_t{64})});
      for (std::size_t i = 0; i < labels.subjects && search.goes_on(); ++i) {
        entries.shrink(0);
        for (std::size_t at = labels.row_begin(i); at < labels.row_begin(i + 1); ++at) {
          entries.push_back({labels.rows[at], reader.raters()[at] - 1});
        }
        search.add<rater_entry>(entries.span(), 1);
      }
    }
    return search.found() == absent ? absent : search.found() + 1;
  }

 private:
  static constexpr std::size_t grain = 256;

  using row_maker = function_ref<raw_block<code_t>(subject_reader&, stretch, flat_array<code_t>&)>;

  [[nodiscard]] census keep_rows(double ratings, row_maker make_rows) const {
    const std::size_t subjects = rows_->subjects();
    const bool is_listed = is_tiny(ratings, subjects);
    const std::size_t parts =
        is_listed ? 1
                  : thread_count(rules_->threads,
                                 (std::min)(row_count_ / ratings_worth_a_thread, subjects / grain));
    const counting_rules any_length{
        .rule = missing::available, .needs_raters = false, .keep_subjects = rules_->keep_subjects};
    std::vector<std::unique_ptr<subject_reader>> readers(parts);
    census all;
    const shared_store store = store_in_parts(parts, [&](std::size_t part) {
      subject_reader reader(*rows_, rater_codes_, rules_->on_repeats, fault_);
      row_keeper keeper(any_length, is_listed ? row_keeper::form::list : row_keeper::form::store,
                        grain, ratings / static_cast<double>(parts));
      flat_array<code_t> scratch;
      const stretch own = part_of(subjects, part, parts, grain);
      for (std::size_t done = 0; done < own.count; done += grain) {
        keeper.add(
            make_rows(reader, {own.first + done, (std::min)(grain, own.count - done)}, scratch),
            label_codes_);
      }
      readers[part] = std::make_unique<subject_reader>(std::move(reader));
      if (is_listed) all = keeper.finish();
      return keeper.store();
    });
    all.blocks = store;
    all.raters = 0;
    for (code_t rater = 1; rater < rater_codes_; ++rater) {
      const auto has_met = [&](const auto& reader) { return reader->has_met(rater); };
      all.raters += std::any_of(readers.begin(), readers.end(), has_met) ? 1U : 0U;
    }
    for (const auto& reader : readers) all.repeated_rows += reader->repeated_rows();
    return all;
  }

  census list_entries(std::span<const code_t> position, std::size_t raters,
                      pattern_list<rater_entry>& entries,
                      function_ref<void(std::size_t, code_t)> gap) const {
    census all;
    subject_reader reader(*rows_, rater_codes_, rules_->on_repeats, fault_);
    small_array<rater_entry> unsorted;
    entries.reserve(rows_->subjects(), row_count_);
    for (std::size_t first = 0; first < rows_->subjects(); first += grain) {
      const raw_block<code_t> labels =
          reader.read({first, (std::min)(rows_->subjects() - first, grain)});
      for (std::size_t i = 0; i < labels.subjects; ++i) {
        unsorted.shrink(0);
        for (std::size_t at = labels.row_begin(i); at < labels.row_begin(i + 1); ++at) {
          unsorted.push_back({labels.rows[at], position[reader.raters()[at]]});
        }
        rater_entry* const sorted = entries.next();
        sort_into<&rater_entry::rater, rater_entry>(unsorted.span(), sorted);
        code_t rater = 0;
        while (rater < unsorted.size() && sorted[rater].rater == rater) ++rater;
        if (!unsorted.empty() && rater < raters) gap(first + i, rater);
        const code_t row = entries.keep(unsorted.size(), 1);
        if (rules_->keep_subjects) all.row_of_subject.push_back(row);
      }
    }
    all.needs_order = is_small(static_cast<double>(row_count_), rows_->subjects()) ||
                      rules_->use == purpose::patterns;
    all.raters = raters;
    all.repeated_rows = reader.repeated_rows();
    return all;
  }

  const grouped_rows* rows_;
  const counting_rules* rules_;
  std::size_t rater_codes_;
  std::size_t label_codes_;
  std::size_t row_count_;
  function_ref<void(std::size_t, code_t)> fault_;
};

}  // namespace interrater::detail
