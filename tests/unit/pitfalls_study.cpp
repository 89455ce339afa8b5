// Questions that a bare kappa answers badly.

#include <array>
#include <cstddef>
#include <interrater/interrater.hpp>
#include <vector>

#include "pitfalls.hpp"
#include "support/catch.hpp"

namespace pitfalls {
namespace {

TEST_CASE("92% agreement with a kappa of 0.16, and the figures that explain it", "[pitfalls]") {
  const ir::contingency_table table{{1, 6}, {2, 91}};
  const auto found = ir::diagnose(table);
  CHECK_THAT(found.kappa, is(79.0 / 479));
  CHECK_THAT(found.po, is(23.0 / 25));
  CHECK_THAT(found.pabak, is(21.0 / 25));
  CHECK_THAT(found.specific_agreement.at(0), is(1.0 / 5));
  CHECK_THAT(found.specific_agreement.at(1), is(91.0 / 95));
  CHECK_THAT(found.prevalence_index, is(-9.0 / 10));
  CHECK_THAT(found.bias_index, is(1.0 / 25));
  CHECK_THAT(found.kappa_max, is(279.0 / 479));
  CHECK_THAT(ir::gwet_ac(table).estimate, is(165.0 / 181));
}

TEST_CASE("Two kappas that share a rater and the subjects are not independent", "[pitfalls]") {
  // The bits of an index are the verdicts of the human, model A and model B.
  constexpr std::array<std::size_t, 8> subjects{20, 4, 1, 3, 2, 0, 5, 15};
  std::vector<int> human;
  std::vector<int> model_a;
  std::vector<int> model_b;
  int verdicts = 0;
  for (const std::size_t count : subjects) {
    human.insert(human.end(), count, verdicts / 4);
    model_a.insert(model_a.end(), count, verdicts / 2 % 2);
    model_b.insert(model_b.end(), count, verdicts % 2);
    ++verdicts;
  }

  const auto a = ir::cohen_kappa(human, model_a, {.per_subject = true});
  const auto b = ir::cohen_kappa(human, model_b, {.per_subject = true});
  CHECK_THAT(a.estimate, is(236.0 / 311));
  CHECK_THAT(b.estimate, is(19.0 / 44));
  CHECK_THAT(ir::compare_paired(a, b).se, is(0.11863794961918801));
  CHECK_THAT(ir::compare_independent(a, b).se, is(0.15801165670848782));

  // Conger's kappa has the same estimates, and divides by n (n - 1).
  CHECK_THAT(ir::compare_paired(ir::conger_kappa(human, model_a, {.per_subject = true}),
                                ir::conger_kappa(human, model_b, {.per_subject = true}))
                 .se,
             is(0.11984242668827975));
}

}  // namespace
}  // namespace pitfalls
