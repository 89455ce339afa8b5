#include <interrater/interrater.hpp>
#include <vector>

void slip(const std::vector<std::vector<int>>& matrix) { interrater::pairwise_kappa(matrix); }
