// Does one model judge agree with a human better than another does? The verdicts are made up.

#include <cmath>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <string_view>
#include <vector>

namespace ir = interrater;

namespace {

/// One letter an answer: P for pass, f for fail.
std::vector<bool> verdicts(std::string_view letters) {
  std::vector<bool> passed;
  for (const char letter : letters) passed.push_back(letter == 'P');
  return passed;
}

}  // namespace

int main() {
  const auto human = verdicts("fPfffffPffPffPfffffffPPPPPfPffPPPffPfPfPfPPPPffPPf");
  const auto big = verdicts("PPfffffPffPPPPfffffffPPPfffPPfPPPffPfPfPfPPPPffPPf");
  const auto tiny = verdicts("PPfffPfPffPPfPfPfffffPfPfffPPPffPffPfPfPfPPfPPffPf");

  // The paired test needs each answer's influence on each kappa.
  const auto big_judge = ir::cohen_kappa(human, big, {.per_subject = true});
  const auto tiny_judge = ir::cohen_kappa(human, tiny, {.per_subject = true});
  std::cout << "The big model\n" << big_judge << "\nThe tiny model\n" << tiny_judge << '\n';

  // Both kappas rest on the same answers and the same human, so they rise and fall together.
  // A test that ignores this sees too much noise.
  const auto paired = ir::compare_paired(big_judge, tiny_judge);
  std::cout << paired << '\n'
            << "Taken as independent, p would be "
            << ir::compare_independent(big_judge, tiny_judge).p << ".\n";

  const bool as_worked_out = std::abs(paired.difference - ((236.0 / 311) - (19.0 / 44))) < 1e-12 &&
                             std::abs(paired.se - 0.118638) < 1e-6;
  return as_worked_out ? EXIT_SUCCESS : EXIT_FAILURE;
}
