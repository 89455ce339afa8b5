// Google Benchmark with one row of a Markdown table for each benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/stopwatch.hpp"

namespace bench {

using table_cells = std::vector<std::string>;

/// The cells with bars between and around them.
std::string markdown_row(const table_cells& cells);

/// The titles and the rule beneath them.
std::string markdown_header(const table_cells& titles);

/// Registers a row. `measure` iterates over the state, which gives it `laps` turns, and returns
/// the cells that follow the name and the workload. If it throws, the row shows the message.
void add_row(const std::string& name, const std::string& workload, int laps,
             std::function<table_cells(benchmark::State&)> measure);

/// Runs the rows that the command line selects, and returns the program's exit code.
int run_table(int argc, char** argv, const table_cells& titles);

/// The rivals of one row. They take turns, so that all meet the same machine.
struct race {
  stopwatch baseline;
  stopwatch library;
  std::optional<stopwatch> reading = std::nullopt;
  double target = 1;                              ///< The speed-up that the library aims for.
  std::optional<answer> expected = std::nullopt;  ///< Where it is not the baseline's answer.
};

inline const table_cells race_titles = {"Baseline", "Library",      "Speed-up",
                                        "Target",   "Reading only", "Limit"};

/// Times the rivals, checks that they agree, and returns the cells under `race_titles`.
table_cells run_race(benchmark::State& state, race rivals);

}  // namespace bench
