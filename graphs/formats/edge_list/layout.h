#pragma once

#include "graphs/options.h"
#include "graphs/text/sample.h"

namespace edgemill::graphs {

inline constexpr size_t kMostColumnsCompared = 32;

// Where an edge list keeps its edges. Columns count from 0.
struct EdgeLayout {
  Dialect dialect;
  std::vector<SampleRow> rows;  // The first below the header.
  uint64_t preamble_lines = 0;  // Titles and the header.
  uint64_t titles = 0;
  SampleRow header;  // Without cells if there is none.
  size_t width = 2;
  uint64_t width_line = 0;  // The row that set the width.

  enum class Basis { kPosition, kHeadings, kOption };
  Basis basis = Basis::kPosition;  // Of the choice of the ends.
  size_t source = 0;
  size_t target = 1;
  std::optional<size_t> weight;
  std::optional<size_t> dictionary;  // NetworkX's, of the edge's attributes.
  std::optional<size_t> direction;   // Its cells may say that an edge is undirected, as Gephi's Type does.

  // Its heading in quotes, or else its number.
  std::string Name(size_t column) const;
  // For Graph::reading.
  std::string Describe() const;
};

// Reads what the first rows make plain, as far as the options leave it open. doubts.h checks the result.
EdgeLayout FindEdgeLayout(LineReader& lines, const ReadOptions& options);

}  // namespace edgemill::graphs
