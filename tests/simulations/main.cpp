#include <cstddef>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "studies.hpp"

namespace {

constexpr const char* usage =
    "usage: simulate coverage [--seed N] [--samples N] [--designs N] [--replicates N] [--chart "
    "FILE]\n"
    "       simulate levels [--seed N] [--samples N] [--quick]";

simulation::settings parse(const std::vector<std::string>& words) {
  simulation::settings chosen;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& option = words[i];
    const auto value = [&] {
      if (++i == words.size()) throw std::invalid_argument(option + " needs a value");
      return words[i];
    };
    const auto count = [&](int least) {
      const int number = std::stoi(value());
      if (number < least) throw std::invalid_argument(option + " is too small");
      return static_cast<std::size_t>(number);
    };
    if (option == "--seed") {
      chosen.seed = count(0);
    } else if (option == "--samples") {
      chosen.samples = count(1);
    } else if (option == "--designs") {
      chosen.designs = count(1);
    } else if (option == "--replicates") {
      chosen.replicates = static_cast<int>(count(0));
    } else if (option == "--chart") {
      chosen.chart = value();
    } else if (option == "--quick") {
      chosen.quick = true;
    } else {
      throw std::invalid_argument("unknown option " + option);
    }
  }
  return chosen;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.empty() || (words[0] != "coverage" && words[0] != "levels")) {
      throw std::invalid_argument("name a study");
    }
    const auto study = words[0] == "levels" ? simulation::study_levels : simulation::study_coverage;
    return study(parse(words)) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n' << usage << '\n';
    return 2;
  }
}
