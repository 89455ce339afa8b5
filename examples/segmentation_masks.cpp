// Two segmentation masks compared tile by tile, so that neither is ever in memory as a whole.
// The masks are made up: each shows one square, and the second square is shifted.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <vector>

namespace ir = interrater;

namespace {

constexpr int image_side = 1024;
constexpr int tile_side = 256;

constexpr std::uint8_t background = 0;
constexpr std::uint8_t lesion = 1;
constexpr std::uint8_t no_data = 255;

/// Stands in for an image reader. The square is 200 pixels wide; the top 24 rows were not scanned.
std::vector<std::uint8_t> read_tile(int square_left, int top, int left) {
  std::vector<std::uint8_t> tile;
  for (int row = top; row < top + tile_side; ++row) {
    for (int column = left; column < left + tile_side; ++column) {
      const bool inside =
          row >= 400 && row < 600 && column >= square_left && column < square_left + 200;
      const std::uint8_t label = inside ? lesion : background;
      tile.push_back(row < 24 ? no_data : label);
    }
  }
  return tile;
}

}  // namespace

int main() {
  // A tally keeps one count for each distinct pair of labels, however many pixels it has seen.
  ir::tally<std::uint8_t> pixels;
  for (int top = 0; top < image_side; top += tile_side) {
    for (int left = 0; left < image_side; left += tile_side) {
      pixels.add_subjects(read_tile(400, top, left), read_tile(420, top, left));
    }
  }

  // Neighbouring pixels are not independent: report the estimate, and ignore the interval.
  const auto result = ir::cohen_kappa(pixels, {.missing_value = no_data});
  std::cout << "kappa " << result.estimate << " on " << result.n << " pixels; " << result.dropped
            << " had no data\n";

  // The squares overlap by 90%, and each covers 40,000 of the 1,024,000 scanned pixels.
  const double share = 40'000.0 / 1'024'000;
  const double from_areas = (0.9 - share) / (1 - share);
  return std::abs(result.estimate - from_areas) < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
}
