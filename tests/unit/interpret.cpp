#include <cmath>
#include <initializer_list>
#include <string>

#include "unit/usage.hpp"

namespace usage {
namespace {

struct band_edge {
  double at;
  std::string below, on, above;
};

void check_edges(ir::scale bands, std::initializer_list<band_edge> edges) {
  const auto name = [&](double kappa) { return std::string(ir::interpret(kappa, bands)); };
  for (const band_edge& edge : edges) {
    CAPTURE(edge.at);
    CHECK(name(edge.at - 1e-9) == edge.below + " agreement");
    CHECK(name(edge.at + 1e-9) == edge.above + " agreement");
    // Rounding does not move a value off the edge.
    for (const double on : {std::nextafter(edge.at, -1), edge.at, std::nextafter(edge.at, 1)}) {
      CHECK(name(on) == edge.on + " agreement");
    }
  }
}

TEST_CASE("The default bands are closed below", "[interpret]") {
  check_edges(ir::scale::teaching, {{0, "No", "Poor", "Poor"},
                                    {0.2, "Poor", "Fair", "Fair"},
                                    {0.4, "Fair", "Moderate", "Moderate"},
                                    {0.6, "Moderate", "Substantial", "Substantial"},
                                    {0.8, "Substantial", "Almost perfect", "Almost perfect"}});
  CHECK(std::string(ir::interpret(0.2)) == "Fair agreement");
}

TEST_CASE("Landis and Koch's bands, and Altman's, are closed above", "[interpret]") {
  check_edges(ir::scale::landis_koch, {{0, "Poor", "Slight", "Slight"},
                                       {0.2, "Slight", "Slight", "Fair"},
                                       {0.4, "Fair", "Fair", "Moderate"},
                                       {0.6, "Moderate", "Moderate", "Substantial"},
                                       {0.8, "Substantial", "Substantial", "Almost perfect"}});
  check_edges(ir::scale::altman, {{0, "Poor", "Poor", "Poor"},
                                  {0.2, "Poor", "Poor", "Fair"},
                                  {0.4, "Fair", "Fair", "Moderate"},
                                  {0.6, "Moderate", "Moderate", "Good"},
                                  {0.8, "Good", "Good", "Very good"}});
}

TEST_CASE("Fleiss' middle band has both its ends", "[interpret]") {
  check_edges(ir::scale::fleiss, {{0.4, "Poor", "Fair to good", "Fair to good"},
                                  {0.75, "Fair to good", "Fair to good", "Excellent"}});
}

TEST_CASE("Only what can be a coefficient is interpreted", "[interpret][errors]") {
  CHECK(std::string(ir::interpret(1)) == "Almost perfect agreement");
  CHECK(std::string(ir::interpret(-3)) == "No agreement");  // Custom weights allow this.
  CHECK_REFUSED(ir::interpret(1.01), "1.01");
  CHECK_REFUSED(ir::interpret(not_a_number), "nan");
}

}  // namespace
}  // namespace usage
