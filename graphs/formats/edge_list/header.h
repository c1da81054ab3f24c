#pragma once

#include "graphs/options.h"
#include "graphs/text/sample.h"

namespace edgemill::graphs {

// What stands above an edge list's first edge.
struct Preamble {
  SampleRow header;  // Without cells if there is none.
  size_t titles = 0;
  size_t rows = 0;  // Of the sample, which a header in a comment is not one of.
  uint64_t last_line = 0;
};

// The sample must have a row.
Preamble FindPreamble(const Sample& sample, const Position& file, const ReadOptions& options);

// R's write.table puts no heading above its row names. This adds an empty one, as its write.csv does.
void HeadRowNames(std::span<SampleRow> rows, const Position& file, const ReadOptions& options);

// Whether the row is a header even in a graph that has its words for ids.
bool IsSureHeader(const SampleRow& row, const ReadOptions& options);

// 0, 1 and so on, as pandas heads unnamed columns, perhaps after its row numbers' empty heading.
bool IsNumberedHeader(const SampleRow& row);

}  // namespace edgemill::graphs
