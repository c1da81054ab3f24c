#pragma once

#include <set>

#include "graphs/formats/edge_list/layout.h"
#include "graphs/graph.h"

namespace edgemill::graphs {

// What reading the rows showed, besides the graph.
struct RowTally {
  uint64_t rows = 0;
  uint64_t mirrored_rows = 0;
  uint64_t undirected_line = 0;  // Above the first row, with that word in it.
  uint64_t comments = 0;         // Below the first row.
  struct {
    uint64_t line = 0;
    uint64_t rows_above = 0;
  } lone_mark;         // Such a comment that is only a #.
  uint64_t names = 0;  // Ids that are not whole numbers, each time that they occur.
  std::string first_name;
  uint64_t first_name_line = 0;
};

// The ways in which an edge list may have two likely meanings, but for its weights.
class EdgeDoubts {
 public:
  EdgeDoubts(const EdgeLayout& layout, const Position& file, const ReadOptions& options)
      : layout_(layout), file_(file), options_(options) {}

  // These throw the first doubt that the options leave open: before the rows are read, and after.
  void CheckSample() const;
  void CheckWhole(const Graph& graph, const RowTally& tally) const;

 private:
  // A column of the first rows.
  struct Column {
    Column(const EdgeLayout& layout, size_t at);
    size_t SharedWith(const Column& other) const;
    // Whether its first `rows` cells count up from `first`.
    bool Counts(uint64_t first, size_t rows) const;

    size_t index;
    std::string_view heading;
    CellKind kind;
    std::vector<uint64_t> numbers;
    std::set<std::string_view> values;
  };

  void CheckShape() const;
  void CheckPairedHeadings(size_t columns) const;  // Among so many of the first.
  void CheckFirstColumn() const;
  void CheckOtherColumns(bool ends_apart) const;
  void CheckFirstRow(const Graph& graph, uint64_t rows) const;
  bool ThirdMayBeEnd() const;
  bool MayHaveTwoSides(const Csr& edges) const;
  [[noreturn]] void RefuseEnds(const std::string& cause, size_t source, size_t target) const;
  std::string Place() const { return file_.Place(layout_.width_line); }

  const EdgeLayout& layout_;
  const Position& file_;
  const ReadOptions& options_;
  const Column source_{layout_, layout_.source};
  const Column target_{layout_, layout_.target};
  const Column third_{layout_, layout_.target + 1};
};

}  // namespace edgemill::graphs
