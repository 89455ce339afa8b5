#include <interrater/interrater.hpp>
#include <vector>

#include "two_units.hpp"

double kappa_in_other_unit(const std::vector<int>& x, const std::vector<int>& y) {
  return interrater::cohen_kappa(x, y).estimate;
}
