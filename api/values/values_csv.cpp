#include "api/values/values_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "api/values/user_value.h"
#include "graphs/text/table.h"
#include "graphs/text/words.h"
#include "ir/value_text.h"

namespace edgemill::api {
namespace {

bool SameWord(std::string_view a, std::string_view b) { return graphs::Lowercase(a) == graphs::Lowercase(b); }

class ValuesReader {
 public:
  ValuesReader(const std::string& path, const ir::Program& program, const graphs::Graph& graph,
               std::optional<DecimalMark> decimal, InputColumns& values)
      : graph_(graph),
        table_(graphs::Input::Open(path)),
        marks_(table_.Lines(), decimal, table_.Delimiter()),
        lines_(graph.out_edges.VertexCount()) {
    for (auto& [id, column] : values) {
      const ir::Property& property = program.properties[id];
      if (property.elements == 0) targets_.push_back({property.name, &property, column});
      for (size_t element = 0; element < property.elements; ++element) {
        targets_.push_back({fmt::format("{}.{}", property.name, element), &property,
                            std::span(column).subspan(element * lines_.size(), lines_.size())});
      }
    }
  }

  void Read() {
    ReadHeader();
    while (table_.Next()) ReadRow();
    marks_.Check();
    const std::span<const uint64_t> all = lines_;
    const size_t left = graph_.names.LeftCount().value_or(0);
    // One side of a bipartite graph may be left out whole, as a matrix's rows are from the vector that it multiplies.
    const auto is_absent = [](std::span<const uint64_t> side) {
      return std::ranges::count(side, 0) == std::ssize(side);
    };
    const std::span<const uint64_t> wanted = is_absent(all.first(left))                  ? all.subspan(left)
                                             : left != 0 && is_absent(all.subspan(left)) ? all.first(left)
                                                                                         : all;
    const auto missing = std::ranges::find(wanted, 0);
    if (missing != wanted.end()) {
      table_.Lines().Fail("the file ends with no row for vertex {} ({} of {} are missing); give every vertex a row",
                          graph_.names.Name(static_cast<graphs::VertexRank>(&*missing - all.data())),
                          std::ranges::count(wanted, 0), wanted.size());
    }
  }

 private:
  // What one column of the file fills.
  struct Target {
    std::string name;
    const ir::Property* property;
    std::span<ir::Bits> values;
  };

  std::string WantedHeader() const {
    std::string header = "vertex";
    for (const Target& target : targets_) {
      const bool is_inner = target.property->elements > 3 && !target.name.ends_with(".0") &&
                            !target.name.ends_with(fmt::format(".{}", target.property->elements - 1));
      if (!is_inner || target.name.ends_with(".1")) header += "," + (is_inner ? "..." : target.name);
    }
    return header;
  }

  // Titles and comments may stand above the header.
  void ReadHeader() {
    const auto is_vertex = [](std::string_view cell) { return SameWord(cell, "vertex"); };
    do {
      if (!table_.Next()) {
        RefuseAt(table_.Lines().Place(1), "no header has a column named vertex; begin the file with the line {}",
                 WantedHeader());
      }
    } while (std::ranges::none_of(table_.Cells(), is_vertex));
    header_.assign(table_.Cells().begin(), table_.Cells().end());
    vertex_column_ = std::ranges::find_if(header_, is_vertex) - header_.begin();
    for (const Target& target : targets_) columns_.push_back(FindColumn(target.name));
  }

  size_t FindColumn(const std::string& name) const {
    std::vector<size_t> exact;
    std::vector<size_t> any_case;
    std::vector<size_t> named;
    for (size_t column = 0; column < header_.size(); ++column) {
      // pandas leaves the column of its index unnamed.
      if (column == vertex_column_ || header_[column].empty()) continue;
      if (header_[column] == name) exact.push_back(column);
      if (SameWord(header_[column], name)) any_case.push_back(column);
      named.push_back(column);
    }
    const std::vector<size_t>& found = !exact.empty() ? exact : any_case;
    if (found.size() > 1) table_.Lines().Fail("{} columns are named {}; keep one", found.size(), name);
    if (found.size() == 1) return found[0];
    // A lone property, or a lone Vector, also takes as many columns under any names.
    const bool is_lone = targets_.front().property == targets_.back().property;
    const auto is_wanted = [&](size_t column) {
      return std::ranges::any_of(targets_,
                                 [&](const Target& target) { return SameWord(header_[column], target.name); });
    };
    if (is_lone && named.size() == targets_.size() && std::ranges::none_of(named, is_wanted))
      return named[columns_.size()];
    table_.Lines().Fail("no column is named {}; the header is {}, and should hold {}", name, fmt::join(header_, ","),
                        WantedHeader());
  }

  std::string_view CellAt(size_t column) const { return column < table_.Cells().size() ? table_.Cells()[column] : ""; }

  void ReadRow() {
    const std::span<const std::string_view> cells = table_.Cells();
    const std::string_view name = CellAt(vertex_column_);
    const std::optional<ir::Bits> vertex = ParseUserValue(ir::kVertex, name, graph_);
    if (!vertex && graphs::HasCommentMark(cells[0])) return;
    if (!vertex || name.empty()) table_.Lines().Fail("{}", DescribeBadValue(ir::kVertex, name, graph_));
    if (lines_[*vertex] != 0)
      table_.Lines().Fail("vertex {} already has a row, on line {}; keep one", name, lines_[*vertex]);
    lines_[*vertex] = table_.Lines().Number();
    for (size_t column = 0; column < cells.size(); ++column) {
      if (cells[column].empty() || column < header_.size()) continue;
      table_.Lines().Fail("this row has {} cells, and the header {}; write numbers with a decimal point and no comma",
                          cells.size(), header_.size());
    }
    for (size_t i = 0; i < targets_.size(); ++i)
      targets_[i].values[*vertex] = ReadCell(targets_[i], CellAt(columns_[i]));
  }

  ir::Bits ReadCell(const Target& target, std::string_view cell) {
    const ir::Property& property = *target.property;
    if (property.is_distance && SameWord(cell, "inf")) return Largest(property.type);
    if (const auto bits = ParseUserValue(property.type,
                                         property.type == ir::kVertex ? std::string(cell) : marks_.Plain(cell), graph_))
      return *bits;
    if (cell.empty()) table_.Lines().Fail("{} has no value in this row; give it one", target.name);
    marks_.Check();
    table_.Lines().Fail("{}: {}", target.name, DescribeBadValue(property.type, cell, graph_));
  }

  const graphs::Graph& graph_;
  std::vector<Target> targets_;
  graphs::TableReader table_;
  DecimalMarks marks_;
  std::vector<std::string> header_;
  size_t vertex_column_ = 0;
  std::vector<size_t> columns_;  // For each of targets_.
  std::vector<uint64_t> lines_;  // Each vertex's row, or 0.
};

std::string CellOf(const Output& output, size_t position, const graphs::Graph& graph) {
  const std::string text = output.Text(output.values[position], graph);
  return output.type == ir::kVertex && !text.empty() ? graphs::CsvCell(text) : text;
}

}  // namespace

void WriteValues(std::ostream& out, const ir::Program& program, const graphs::Graph& graph,
                 const ir::Results& results) {
  const std::vector<Output> columns = PropertyOutputs(program, results);
  out << "vertex";
  for (const Output& column : columns) out << ',' << graphs::CsvCell(column.name);
  out << '\n';
  for (graphs::VertexRank vertex = 0; vertex < graph.out_edges.VertexCount(); ++vertex) {
    std::string row = graphs::CsvCell(graph.names.Name(vertex));
    for (const Output& column : columns) row += ',' + CellOf(column, vertex, graph);
    out << row << '\n';
  }
}

void WriteEdgeValues(std::ostream& out, const ir::Program& program, const graphs::Graph& graph,
                     const ir::Results& results) {
  const std::vector<Output> columns = EdgeOutputs(program, results);
  out << "source,target";
  for (const Output& column : columns) out << ',' << graphs::CsvCell(column.name);
  out << '\n';
  const graphs::Csr& edges = graph.out_edges;
  const std::vector<uint32_t> among_in_edges =
      EdgePositions(graph, std::ranges::any_of(columns, &Output::is_of_in_edges));
  for (graphs::VertexRank source = 0; source < edges.VertexCount(); ++source) {
    for (uint32_t edge = edges.offsets[source]; edge < edges.offsets[source + 1]; ++edge) {
      std::string row =
          graphs::CsvCell(graph.names.Name(source)) + ',' + graphs::CsvCell(graph.names.Name(edges.neighbors[edge]));
      for (const Output& column : columns)
        row += ',' + CellOf(column, column.is_of_in_edges ? among_in_edges[edge] : edge, graph);
      out << row << '\n';
    }
  }
}

InputColumns ReadValues(const std::string& path, const ir::Program& program, const graphs::Graph& graph,
                        InputColumns defaults, std::optional<DecimalMark> decimal) {
  ValuesReader(path, program, graph, decimal, defaults).Read();
  return defaults;
}

}  // namespace edgemill::api
