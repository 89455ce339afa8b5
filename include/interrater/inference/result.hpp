#pragma once

#include <vector>

#include "interrater/contingency/contingency_table.hpp"
#include "interrater/core/label.hpp"
#include "interrater/inference/statistics.hpp"

namespace interrater {

/// What every coefficient returns. It owns its data, and prints a report with `<<`.
template <detail::label Label>
struct result : statistics {
  std::vector<Label> categories;
  contingency_table<Label> table;  ///< Cohen's kappa only; otherwise it has no rows.
};

}  // namespace interrater
