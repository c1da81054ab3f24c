// An edge list on its side, as PyTorch Geometric keeps it: a row of sources, one of targets and perhaps one of weights.
#include "graphs/formats/edge_list/header.h"
#include "graphs/formats/fields.h"
#include "graphs/formats/readers.h"
#include "graphs/id_edges.h"

namespace edgemill::graphs {

Graph ReadEdgeIndex(LineReader lines, const ReadOptions& options) {
  const Sample sample = TakeSample(lines, options.delimiter, options.skip_lines);
  const bool is_csv = sample.dialect.delimiter != kBlanks;
  if (!options.header && is_csv && sample.rows.size() > 2 && IsNumberedHeader(sample.rows[0]))
    RefuseAt(lines.Place(sample.rows[0].line),
             "this row may be pandas's header or the sources; pass --header or --no-header");
  const uint64_t skipped = options.header == true && !sample.rows.empty() ? sample.rows[0].line : options.skip_lines;
  CellSplitter splitter(sample.dialect);
  std::vector<TextList> rows;
  while (NextContent(lines, "#%")) {
    if (lines.Number() <= skipped) continue;
    splitter.SplitRow(lines);
    if (splitter.Filled().empty()) continue;
    if (rows.size() == 3)
      lines.Fail(
          "an edge index has only sources, targets and weights, and this is a fourth row; remove it, or pass "
          "--skip-lines");
    TextList& row = rows.emplace_back();
    for (const std::string_view cell : splitter.Filled()) row.Add(cell);
    if (row.Size() != rows[0].Size())
      lines.Fail("this row has {} cells but the first has {}; give each edge one in every row", row.Size(),
                 rows[0].Size());
  }
  if (rows.size() < 2)
    lines.Fail("an edge index needs a row of sources and a row of targets; add them, or pass --format");
  IdEdges edges(lines, options);
  for (uint32_t i = 0; i < rows[0].Size(); ++i)
    edges.Add(rows[0][i], rows[1][i], rows.size() == 3 ? ParseWeight(rows[2][i], lines, options) : 1);
  Graph graph = std::move(edges).Finish();
  graph.reading = fmt::format("edge index, with rows of {}{}",
                              rows.size() == 3 ? "sources, targets and weights" : "sources and targets", graph.reading);
  SettleIds(graph, lines.File(), options);
  return graph;
}

}  // namespace edgemill::graphs
