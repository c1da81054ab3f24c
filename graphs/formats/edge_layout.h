#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graphs/options.h"
#include "graphs/text/table.h"

namespace edgemill::graphs {

// Where an edge list keeps its edges. Columns count from 0.
struct EdgeLayout {
  char delimiter = kBlanks;
  uint64_t preamble_lines = 0;  // Titles and the header.
  uint64_t titles = 0;
  size_t width = 2;
  uint64_t width_line = 0;  // The row that set the width.

  std::vector<std::string> header;  // Empty if there is none.
  uint64_t header_line = 0;
  bool header_in_doubt = false;  // Its cells could also be ids.

  size_t source = 0;
  size_t target = 1;
  std::optional<size_t> weight;
  bool numeric_ids = false;  // In most of the first rows.
  bool may_hide_weights = false;
};

// Works the layout out from the first rows, as far as the options leave it open.
EdgeLayout FindEdgeLayout(LineReader& lines, const ReadOptions& options);

// For Graph::reading.
std::string Describe(const EdgeLayout& layout);

}  // namespace edgemill::graphs
