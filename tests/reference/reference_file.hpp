#pragma once

// Reads the format that README.md in this folder describes.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace reference {

template <class T>
using matrix = std::vector<std::vector<T>>;

/// One line of expected figures, such as "expect fleiss weights=none estimate=0.43".
struct expectation {
  std::string kind;
  std::string coefficient;
  std::map<std::string, std::string> fields;
  std::string text;
};

struct data_set {
  std::string layout;
  std::string label_type;
  std::vector<std::string> categories;
  matrix<std::string> cells;  ///< A missing rating is empty.
  std::vector<expectation> expectations;
};

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// The words of a line before its comment; quotes make several words one.
inline std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line.substr(0, line.find('#')));
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  return words;
}

inline std::vector<std::string> lines_of(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

inline expectation parse_expectation(const std::string& line) {
  const auto words = words_of(line);
  expectation parsed{.kind = words.at(0), .coefficient = words.at(1), .fields = {}, .text = line};
  for (std::size_t i = 2; i < words.size(); ++i) {
    const auto key_and_value = split(words[i], '=');
    parsed.fields[key_and_value.at(0)] = key_and_value.at(1);
  }
  return parsed;
}

inline data_set read_data_set(const std::filesystem::path& path) {
  auto lines = lines_of(path);
  std::erase_if(lines, [](const std::string& line) { return words_of(line).empty(); });

  const auto header = words_of(lines.at(0));
  const auto scale = words_of(lines.at(1));
  data_set data{.layout = header.at(0),
                .label_type = header.at(1),
                .categories = {scale.begin() + 1, scale.end()},
                .cells = {},
                .expectations = {}};

  std::size_t next = 2;
  while (data.cells.size() < std::stoul(header.at(2))) {
    auto& row = data.cells.emplace_back(words_of(lines.at(next++)));
    if (row.size() != std::stoul(header.at(3))) throw std::runtime_error("ragged data row");
    std::ranges::replace(row, std::string("NA"), std::string());
  }
  while (next < lines.size()) data.expectations.push_back(parse_expectation(lines[next++]));
  return data;
}

}  // namespace reference
