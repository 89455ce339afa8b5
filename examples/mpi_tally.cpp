// Agreement over data that is spread across machines: each rank tallies its shard, and only the
// distinct rows with their frequencies travel. Run it with `mpirun -n 2 mpi_tally`.
// The ratings are simulated.

#include <mpi.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <interrater/interrater.hpp>
#include <iostream>
#include <optional>
#include <random>
#include <span>
#include <vector>

namespace ir = interrater;

namespace {

constexpr std::size_t raters = 3;

/// Stands in for a file reader: 100,000 subjects, whose raters guess one time in four.
std::vector<int> read_shard(int shard) {
  std::mt19937 random(static_cast<std::uint32_t>(shard));
  std::vector<int> ratings;
  for (int subject = 0; subject < 100'000; ++subject) {
    const auto truth = random() % 5;
    for (std::size_t rater = 0; rater < raters; ++rater) {
      ratings.push_back(static_cast<int>(random() % 4 == 0 ? random() % 5 : truth));
    }
  }
  return ratings;
}

struct entry {
  std::array<std::optional<int>, raters> row;
  double frequency;
};

void send(const ir::tally<int>& tally, int destination) {
  std::vector<entry> entries;
  for (const auto& [row, frequency] : tally) {
    entries.push_back({.row = {row[0], row[1], row[2]}, .frequency = frequency});
  }
  const auto bytes = static_cast<int>(std::span(entries).size_bytes());
  MPI_Send(entries.data(), bytes, MPI_BYTE, destination, 0, MPI_COMM_WORLD);
}

ir::tally<int> receive(int source) {
  MPI_Status status;
  MPI_Probe(source, 0, MPI_COMM_WORLD, &status);
  int bytes = 0;
  MPI_Get_count(&status, MPI_BYTE, &bytes);
  std::vector<entry> entries(static_cast<std::size_t>(bytes) / sizeof(entry));
  MPI_Recv(entries.data(), bytes, MPI_BYTE, source, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);

  ir::tally<int> tally;
  for (const auto& [row, frequency] : entries) tally.add(row, frequency);
  return tally;
}

/// Splitting and merging change no digit.
bool matches_one_process(const ir::result<int>& merged, int shards) {
  std::vector<int> everything;
  for (int shard = 0; shard < shards; ++shard) {
    const auto ratings = read_shard(shard);
    everything.insert(everything.end(), ratings.begin(), ratings.end());
  }
  const auto direct = ir::fleiss_kappa(ir::by_subject(everything, raters));
  return merged.n == direct.n && merged.estimate == direct.estimate && merged.se == direct.se;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  const auto shard = read_shard(rank);
  ir::tally<int> tally;
  tally.add_subjects(ir::by_subject(shard, raters));

  bool correct = true;
  if (rank == 0) {
    for (int source = 1; source < ranks; ++source) tally += receive(source);
    const auto result = ir::fleiss_kappa(tally);
    std::cout << "Merged from " << ranks << " ranks:\n" << result << '\n';
    correct = matches_one_process(result, ranks);
  } else {
    send(tally, 0);
  }

  MPI_Finalize();
  return correct ? EXIT_SUCCESS : EXIT_FAILURE;
}
