#include "measure.hpp"

#include <interrater/interrater.hpp>
#include <numeric>
#include <vector>

#include "population.hpp"

namespace simulation {

ir::result<int> measure(const design& plan, const std::vector<int>& ratings,
                        const ir::interval_method& interval, bool per_subject) {
  std::vector<int> scale(plan.categories);
  std::iota(scale.begin(), scale.end(), 0);
  ir::options<int> options{
      .categories = scale,
      .missing = plan.rule == gaps::gwet ? ir::missing::gwet : ir::missing::available,
      .missing_value = no_rating,
      .interval = interval,
      .per_subject = per_subject};
  const auto rows = ir::by_subject(ratings, plan.raters);
  if (plan.statistic == coefficient::alpha_ordinal) {
    return ir::krippendorff_alpha(rows, ir::level::ordinal, options);
  }
  if (plan.statistic == coefficient::alpha_interval) {
    return ir::krippendorff_alpha(rows, ir::level::interval, options);
  }

  if (plan.weights == weighting::linear) options.weights = ir::weights::linear();
  if (plan.weights == weighting::quadratic) options.weights = ir::weights::quadratic();
  switch (plan.statistic) {
    case coefficient::cohen:
      return ir::cohen_kappa(rows, options);
    case coefficient::fleiss:
      return ir::fleiss_kappa(rows, options);
    case coefficient::conger:
      return ir::conger_kappa(rows, options);
    case coefficient::gwet_ac:
      return ir::gwet_ac(rows, options);
    case coefficient::brennan_prediger:
      return ir::brennan_prediger(rows, options);
    default:
      return ir::krippendorff_alpha(rows, options);
  }
}

}  // namespace simulation
