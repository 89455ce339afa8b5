#pragma once

#include <vector>

/// Cohen's kappa, computed in a translation unit that is built with other flags.
double kappa_in_other_unit(const std::vector<int>& x, const std::vector<int>& y);
