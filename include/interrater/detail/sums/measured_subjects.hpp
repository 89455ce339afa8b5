#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "interrater/detail/reading/measured_slices.hpp"
#include "interrater/detail/sums/joint_powers.hpp"
#include "interrater/detail/sums/power_sums.hpp"
#include "interrater/detail/sums/subject_source.hpp"
#include "interrater/detail/support/parallel.hpp"

namespace interrater::detail {

/// Measurements under squared distances. All that the statistics ask of a margin then follows from
/// its first four moments, so three categories with those moments stand in for it. And whatever a
/// rating adds to a term is a parabola in its value, which three more, unused categories reveal.
template <class Entry>
class measured_subjects final : public subject_source<Entry> {
 public:
  measured_subjects(measurements ratings, const coefficient& definition,
                    const counting_rules& rules)
      : ratings_(std::move(ratings)), least_(rules.least_ratings(ratings_.raters)) {
    first_pass all(ratings_.raters);
    for (const first_pass& chunk : in_chunks(
             rules.threads, [&](stretch subjects) { return sum_powers(subjects, definition); })) {
      all += chunk;
    }
    first_ = std::move(all);
    size_.raters = ratings_.raters;
    size_.least_ratings = least_;
    for (std::size_t m = 0; m < first_.subjects.size(); ++m) {
      if (first_.subjects[m] > 0) size_.add(m, first_.subjects[m]);
    }
    for (const power_sums& group : first_.groups) pooled_ += group;
  }

  /// If not, the ratings must be read as labels: they are ragged or infinite, a rater is constant
  /// or has gaps, or some value lies so far out that moments would lose their digits.
  [[nodiscard]] bool is_accurate() const {
    const bool has_gaps = size_.subjects != first_.subjects[ratings_.raters];
    return first_.is_plain && !(names_raters<Entry> && has_gaps) &&
           std::all_of(first_.groups.begin(), first_.groups.end(),
                       [](const power_sums& own) { return own.is_accurate(); }) &&
           square(pooled_.highest - pooled_.lowest) < 0x1p38 * pooled_.variance();
  }

  [[nodiscard]] const sample_size& size() const { return size_; }
  [[nodiscard]] std::array<double, 2> range() const {
    return {ratings_.origin + pooled_.lowest, ratings_.origin + pooled_.highest};
  }

  /// Quadratic weights on the categories that stand in.
  [[nodiscard]] scale_weights weights() const {
    std::vector<double> scores{-step(), 0, step()};
    for (const power_sums& group : first_.groups) {
      for (const power_sums::point& each : group.three_points()) scores.push_back(each.value);
    }
    return {.kind = family::quadratic,
            .by = spacing::value,
            .categories = scores.size(),
            .scores = std::move(scores),
            .range = pooled_.highest - pooled_.lowest};
  }

  [[nodiscard]] totals sum_totals(const coefficient& definition,
                                  bool /*with_splits*/) const override {
    const std::size_t groups = first_.groups.size();
    totals sums(definition, size_, margins(groups, 3 + 3 * groups), false);
    for (auto m = static_cast<std::size_t>(least_); m < first_.subjects.size(); ++m) {
      if (first_.subjects[m] > 0) {
        sums.add_subjects({definition, static_cast<double>(m)}, first_.subjects[m]);
      }
    }
    for (std::size_t group = 0; group < groups; ++group) {
      double* amount = &sums.shares.totals()[sums.shares.begin(group) + 3 + 3 * group];
      for (const power_sums::point& each : first_.groups[group].three_points()) {
        *amount++ = each.amount;
      }
    }
    sums.finish();
    return sums;
  }

  [[nodiscard]] moments sum_moments(const moment_plan& plan,
                                    side_outputs<Entry> outputs) const override {
    if (outputs.rows != nullptr) {
      outputs.rows->resize(static_cast<std::size_t>(size_.subjects + size_.dropped));
    }
    if (outputs.rows == nullptr && ratings_.raters == 2 && is_complete()) {
      const flat_array<joint_powers::point> pairs = first_.pairs.stand_ins();
      if (!pairs.empty()) return sum_stand_ins(pairs.span(), plan);
    }
    moments all;
    for (const moments& chunk : in_chunks(plan.threads, [&](stretch subjects) {
           return sum_terms(subjects, plan, outputs.rows);
         })) {
      all += chunk;
    }
    return all;
  }

  /// Measurements have no patterns.
  [[nodiscard]] sample<Entry> list() const override { return {}; }

 private:
  struct first_pass {
    explicit first_pass(std::size_t raters = 0)
        : groups(names_raters<Entry> ? raters : 1), subjects(raters + 1) {}

    void operator+=(const first_pass& other) {
      for (std::size_t group = 0; group < groups.size(); ++group) {
        groups[group] += other.groups[group];
      }
      for (std::size_t m = 0; m < subjects.size(); ++m) subjects[m] += other.subjects[m];
      pairs += other.pairs;
      is_plain = is_plain && other.is_plain;
    }

    flat_array<power_sums, 2> groups;
    small_array<double> subjects;  ///< By their number of ratings.
    joint_powers pairs;            ///< Of two raters, as long as they have no gap.
    bool is_plain = true;
  };

  struct parabola {
    double constant, linear, quadratic;
  };

  /// From one unused category to the next.
  [[nodiscard]] double step() const { return std::sqrt(pooled_.sums[2] / pooled_.sums[0]); }

  [[nodiscard]] parabola through(std::span<const double> slopes, double leverage) const {
    const double per_step = 1 / step();
    return {leverage * slopes[1], leverage * (slopes[2] - slopes[0]) / 2 * per_step,
            leverage * ((slopes[2] + slopes[0]) / 2 - slopes[1]) * per_step * per_step};
  }

  template <class Sum>
  [[nodiscard]] auto in_chunks(int threads, Sum sum) const {
    const std::size_t chunks = std::clamp<std::size_t>(
        ratings_.subjects * ratings_.raters / (4 * ratings_worth_a_thread), 1, max_chunks);
    return map_in_parallel(chunks, threads, [&](std::size_t chunk) {
      return sum(chunks == 1 ? stretch{}
                             : part_of(ratings_.subjects, chunk, chunks, ratings_.grain));
    });
  }

  [[nodiscard]] first_pass sum_powers(stretch subjects, const coefficient& definition) const {
    first_pass sums(ratings_.raters);
    measured_slice part(ratings_.raters, ratings_.origin, least_);
    // Fleiss' kappa weighs each rating by one over its subject's. That only scales complete rows.
    const bool by_subject = subject_weight(definition, 2).unit != 1;
    sums.is_plain = ratings_.read(subjects, part, [&] {
      if (!part.has_gaps) sums.subjects[part.raters] += static_cast<double>(part.subjects);
      if (!part.has_gaps && part.raters == 2) {
        sums.pairs.add(part.values(0), part.values(1), part.subjects);
      }
      for (std::size_t i = 0; i < part.subjects && part.has_gaps; ++i) {
        ++sums.subjects[static_cast<std::size_t>(part.ratings()[i])];
        const double weight = static_cast<double>(part.raters) / (std::max)(part.ratings()[i], 1.0);
        for (std::size_t rater = 0; rater < part.raters && by_subject; ++rater) {
          part.present(rater)[i] *= weight;
        }
      }
      for (std::size_t rater = 0; rater < part.raters; ++rater) {
        sums.groups[names_raters<Entry> ? rater : 0].add(
            part.values(rater), part.has_gaps ? part.present(rater) : nullptr, part.subjects);
      }
    });
    for (double& sum : sums.groups[0].sums) {
      sum /= by_subject ? static_cast<double>(part.raters) : 1;
    }
    sums.groups[0] += {{}, part.lowest_left_out, part.highest_left_out};
    return sums;
  }

  [[nodiscard]] bool is_complete() const {
    return size_.subjects + size_.dropped == first_.subjects[ratings_.raters];
  }

  /// Gives a function that sets the terms and distances of a batch from a slice.
  [[nodiscard]] auto term_setter(const moment_plan& plan) const {
    small_array<parabola> own;
    for (std::size_t rater = 0; rater < ratings_.raters; ++rater) {
      const std::size_t group = names_raters<Entry> ? rater : 0;
      own.push_back(through(plan.sums->shares.gradient_of(group), plan.sums->leverage(group)));
    }
    const small_array<parabola> pooled(ratings_.raters, through(plan.pooled.slopes, 1));
    // The scores of the metric are the values times a power of two.
    const double unit = plan.v->unit() * square(plan.v->score(2) / step());
    return [=, &plan](const measured_slice& part, term_batch& batch) {
      batch.size = part.subjects;
      batch.common_ratings = part.has_gaps ? 0 : static_cast<double>(part.raters);
      vectorised<sum_parabolas>(&part, own.data(), batch.terms[chance_term].data());
      if (plan.varies[pooled_term]) {
        vectorised<sum_parabolas>(&part, pooled.data(), batch.terms[pooled_term].data());
      }
      vectorised<sum_distances>(&part, unit, batch.distances.data(), batch.scratch.data());
    };
  }

  /// Two raters need no second pass over the ratings.
  [[nodiscard]] moments sum_stand_ins(std::span<const joint_powers::point> pairs,
                                      const moment_plan& plan) const {
    measured_slice part(2, 0, least_);
    term_batch batch;
    batch.has_frequencies = true;
    for (const joint_powers::point& pair : pairs) {
      part.values(0)[part.subjects] = pair.x;
      part.values(1)[part.subjects] = pair.y;
      batch.frequencies[part.subjects++] = pair.frequency;
    }
    term_setter(plan)(part, batch);
    moments sums;
    batch.add_to(sums, plan);
    return sums;
  }

  [[nodiscard]] moments sum_terms(stretch subjects, const moment_plan& plan,
                                  row_figures* rows) const {
    const auto set_terms = term_setter(plan);
    moments sums;
    measured_slice part(ratings_.raters, ratings_.origin, least_);
    part.is_known_complete = is_complete();
    term_batch batch;
    std::size_t first = subjects.first;
    const bool unchanged = ratings_.read(subjects, part, [&] {
      batch.has_frequencies = part.has_gaps;
      for (std::size_t i = 0; i < part.subjects && part.has_gaps; ++i) {
        batch.frequencies[i] = part.ratings()[i] >= static_cast<double>(least_) ? 1 : 0;
        batch.ratings[i] = (std::max)(part.ratings()[i], 1.0);
      }
      set_terms(part, batch);
      batch.add_to(sums, plan);
      for (std::size_t i = 0; i < part.subjects && rows != nullptr; ++i) {
        if (!part.has_gaps || batch.frequencies[i] != 0) {
          rows->set(first + i, figures_of(batch, i, 1 / plan.chance));
        }
      }
      first += part.subjects;
    });
    if (!unchanged) refuse_changed_ratings();
    return sums;
  }

  static void sum_parabolas(const measured_slice* part, const parabola* by_rater, double* sums) {
    const auto value_of = [=](std::size_t rater) {
      return [own = by_rater[rater], values = part->values(rater)](std::size_t i) {
        return values[i] * (own.linear + own.quadratic * values[i]);
      };
    };
    double constant = 0;
    for (std::size_t rater = 0; rater < part->raters; ++rater) constant += by_rater[rater].constant;
    for_each_lane<double_lanes>(part->subjects,
                                [=, first = value_of(0), second = value_of(1)](std::size_t i) {
                                  sums[i] = constant + first(i) + second(i);
                                });
    for (std::size_t rater = 2; rater < part->raters; ++rater) {
      for_each_lane<double_lanes>(part->subjects,
                                  [=, own = value_of(rater)](std::size_t i) { sums[i] += own(i); });
    }
    // Raters who have gaps share one parabola.
    for (std::size_t i = 0; i < part->subjects && part->has_gaps; ++i) {
      sums[i] -= (static_cast<double>(part->raters) - part->ratings()[i]) * by_rater[0].constant;
    }
  }

  /// Over the ordered pairs of m values, the squared distances add up to 2 (m sum(d^2) - sum(d)^2),
  /// with d measured from any one of them.
  static void sum_distances(const measured_slice* part, double unit, double* squares,
                            double* sums) {
    const std::size_t count = part->subjects;
    const double* const from = part->has_gaps ? part->any_value() : part->values(0);
    if (part->raters == 2 && !part->has_gaps) {
      const double* const second = part->values(1);
      return for_each_lane<double_lanes>(
          count, [=](std::size_t i) { squares[i] = 2 * unit * square(second[i] - from[i]); });
    }
    for_each_lane<double_lanes>(count, [=](std::size_t i) { squares[i] = sums[i] = 0; });
    const auto add = [&](auto weight_of, auto ratings_of) {
      for (std::size_t rater = 0; rater < part->raters; ++rater) {
        const double* const values = part->values(rater);
        const double* const present = part->present(rater);
        for_each_lane<double_lanes>(count, [=](std::size_t i) {
          const double distance = (values[i] - from[i]) * weight_of(present, i);
          sums[i] += distance;
          squares[i] += square(distance);
        });
      }
      for_each_lane<double_lanes>(count, [=](std::size_t i) {
        squares[i] = 2 * unit * (ratings_of(i) * squares[i] - square(sums[i]));
      });
    };
    if (part->has_gaps) {
      add([](const double* present, std::size_t i) { return present[i]; },
          [m = part->ratings()](std::size_t i) { return m[i]; });
    } else {
      add([](const double* /*present*/, std::size_t /*i*/) { return 1.0; },
          [m = static_cast<double>(part->raters)](std::size_t /*i*/) { return m; });
    }
  }

  measurements ratings_;
  std::uint64_t least_;
  first_pass first_;
  power_sums pooled_;
  sample_size size_;
};

}  // namespace interrater::detail
