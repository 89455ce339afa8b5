#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "plain/coefficients.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

template <class Source>
answer compute(const Source& source, const cell& drawn, std::size_t k) {
  const plain_weights weights(drawn.weights, k);
  if constexpr (!std::same_as<Source, count_source>) {
    if (drawn.how.kind == coefficient::cohen) return plain_cohen(source, weights);
  }
  return plain_answer(source, drawn.how, weights);
}

/// Gives labels their codes in the order in which they first appear.
template <class Label>
class code_book {
 public:
  int operator()(const Label& label) {
    return is_gap(label) ? gap
                         : codes_.try_emplace(label, static_cast<int>(codes_.size())).first->second;
  }

  [[nodiscard]] std::size_t size() const { return codes_.size(); }

  /// Replaces each code by the rank of its label.
  void rank(std::span<int> codes) const {
    std::vector<std::pair<Label, int>> sorted(codes_.begin(), codes_.end());
    std::ranges::sort(sorted);
    std::vector<int> ranks(sorted.size());
    for (int next = 0; const auto& entry : sorted) {
      ranks[static_cast<std::size_t>(entry.second)] = next++;
    }
    for (int& code : codes) {
      if (code != gap) code = ranks[static_cast<std::size_t>(code)];
    }
  }

 private:
  std::unordered_map<Label, int> codes_;
};

/// A function from a subject and a rater to the label, for any wide layout.
template <class Held>
auto label_reader(const Held& held, std::size_t raters) {
  return [=, &held](std::size_t subject, std::size_t rater) -> decltype(auto) {
    if constexpr (Held::by_rater) {
      return held.ranges[rater][subject];
    } else if constexpr (Held::form == layout::rows) {
      return held.ranges[subject][rater];
    } else {
      return held.labels[(subject * raters) + rater];
    }
  };
}

/// A long format as row-major codes. With at most 100 raters, who rate most subjects, this is
/// quicker than grouping the ratings.
template <class Held, class ToId, class ToCode>
std::vector<int> widen(const Held& held, const cell& drawn, ToId subject_of, ToId rater_of,
                       ToCode code_of) {
  std::vector<int> codes(drawn.ratings(), gap);
  for (std::size_t i = 0; i < held.labels.size(); ++i) {
    const auto subject = static_cast<std::size_t>(subject_of(held.subject_ids[i]));
    const auto rater = static_cast<std::size_t>(rater_of(held.rater_ids[i]));
    codes[(subject * drawn.raters) + rater] = code_of(held.labels[i]);
  }
  return codes;
}

template <class Held>
answer mapped_loop(const Held& held, const cell& drawn) {
  code_book<typename Held::label> book;
  std::vector<int> codes;
  if constexpr (Held::is_long) {
    codes = widen(held, drawn, code_book<int>(), code_book<int>(), std::ref(book));
  } else {
    const auto label_at = label_reader(held, drawn.raters);
    codes.reserve(drawn.ratings());
    for (std::size_t i = 0; i < drawn.subjects; ++i) {
      for (std::size_t g = 0; g < drawn.raters; ++g) codes.push_back(book(label_at(i, g)));
    }
  }
  if (drawn.weights != weighting::none) book.rank(codes);
  return compute(coded_ratings(codes, drawn.raters), drawn, book.size());
}

template <class Held>
answer told_loop(const Held& held, const cell& drawn) {
  if constexpr (Held::is_long) {
    const auto codes = widen(held, drawn, std::identity(), std::identity(), std::identity());
    return compute(coded_ratings(codes, drawn.raters), drawn, drawn.categories);
  } else {
    const auto code_at = [label_at = label_reader(held, drawn.raters)](std::size_t i,
                                                                       std::size_t g) {
      return own_code<typename Held::label>(label_at(i, g));
    };
    return compute(wide_source(drawn.subjects, drawn.raters, code_at), drawn, drawn.categories);
  }
}

/// The loop reads one block of counts, as the library does.
template <class Held>
stopwatch table_loop(const Held& held, const cell& drawn) {
  std::vector<double> cells;
  for (const auto& row : held.table) cells.insert(cells.end(), row.begin(), row.end());
  return stopwatch([cells = std::move(cells), &drawn] {
    const std::size_t k = drawn.categories;
    return Held::form == layout::count_table
               ? compute(count_source(cells, k, drawn.raters), drawn, k)
               : compute(table_source(cells, k), drawn, k);
  });
}

}  // namespace

stopwatch plain_call(const input& data) {
  const auto call_for = [&drawn = data.drawn]<class Held>(const Held& held) {
    if constexpr (Held::is_table) {
      return table_loop(held, drawn);
    } else if constexpr (std::same_as<typename Held::label, bool>) {
      return stopwatch([&] { return told_loop(held, drawn); });  // nobody hashes a bool
    } else {
      return stopwatch([&] { return mapped_loop(held, drawn); });
    }
  };
  return std::visit(call_for, data.ratings);
}

std::optional<stopwatch> told_call(const input& data) {
  const auto call_for = [&drawn = data.drawn]<class Held>(const Held& held) {
    std::optional<stopwatch> call;
    if constexpr (whole_label<typename Held::label> && !Held::is_table) {
      if (drawn.label_step == 1) call.emplace([&] { return told_loop(held, drawn); });
    }
    return call;
  };
  return std::visit(call_for, data.ratings);
}

}  // namespace bench
