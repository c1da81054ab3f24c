#include "api/values/values_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "api/values/user_value.h"
#include "graphs/text/numbers.h"
#include "graphs/text/table.h"
#include "graphs/text/words.h"
#include "ir/value_text.h"

namespace edgemill::api {
namespace {

bool SameWord(std::string_view a, std::string_view b) { return graphs::Lowercase(a) == graphs::Lowercase(b); }

class ValuesReader {
 public:
  ValuesReader(const std::string& path, const ir::Program& program, const graphs::Graph& graph,
               const std::vector<ir::PropertyId>& properties)
      : program_(program),
        graph_(graph),
        properties_(properties),
        table_(graphs::Input::Open(path)),
        lines_(graph.out_edges.VertexCount()) {
    for (const ir::PropertyId id : properties) values_[id].resize(lines_.size());
  }

  std::map<ir::PropertyId, std::vector<ir::Bits>> Read() {
    ReadHeader();
    while (table_.Next()) ReadRow();
    const auto missing = std::ranges::find(lines_, 0);
    if (missing != lines_.end()) {
      table_.Lines().Fail("the file ends with no row for vertex {} ({} of {} are missing); give every vertex a row",
                          graph_.names.Name(static_cast<graphs::VertexRank>(missing - lines_.begin())),
                          std::ranges::count(lines_, 0), lines_.size());
    }
    return std::move(values_);
  }

 private:
  std::string WantedHeader() const {
    std::string header = "vertex";
    for (const ir::PropertyId id : properties_) header += "," + program_.properties[id].name;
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
    for (const ir::PropertyId id : properties_) columns_.push_back(FindColumn(program_.properties[id].name));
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
    if (named.size() == 1 && properties_.size() == 1) return named[0];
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
    for (size_t i = 0; i < properties_.size(); ++i) {
      values_[properties_[i]][*vertex] = ReadCell(program_.properties[properties_[i]], CellAt(columns_[i]));
    }
  }

  // Of a comma and a point, the later is the decimal mark. Spreadsheets that use a decimal comma part cells with
  // semicolons; in other files, a lone comma before three digits could be either, and is left to be refused.
  std::string WithPlainPoint(std::string_view cell) const {
    std::string text(cell);
    const size_t mark = text.find_last_of(",.");
    const char grouping = text[mark] == ',' ? '.' : ',';
    if (text.find(grouping) == std::string::npos && table_.Delimiter() != ';' && text.size() - mark == 4) return text;
    for (size_t i = 0; i < mark; ++i) {
      if (text[i] == grouping && (mark - i) % 4 != 0) return text;
    }
    const char decimal = text[mark];
    std::erase(text, grouping);
    std::ranges::replace(text, decimal, '.');
    return text;
  }

  ir::Bits ReadCell(const ir::Property& property, std::string_view cell) const {
    if (property.is_distance && SameWord(cell, "inf")) return Largest(property.type);
    if (const auto bits = ParseUserValue(property.type, cell, graph_)) return *bits;
    if (cell.empty()) table_.Lines().Fail("{} has no value in this row; give it one", property.name);
    if (property.type != ir::kVertex && graphs::IsNumberWithComma(cell)) {
      if (const auto bits = ParseValue(property.type, WithPlainPoint(cell))) return *bits;
    }
    table_.Lines().Fail("{}: {}", property.name, DescribeBadValue(property.type, cell, graph_));
  }

  const ir::Program& program_;
  const graphs::Graph& graph_;
  const std::vector<ir::PropertyId>& properties_;
  graphs::TableReader table_;
  std::vector<std::string> header_;
  size_t vertex_column_ = 0;
  std::vector<size_t> columns_;  // For each of properties_.
  std::vector<uint64_t> lines_;  // Each vertex's row, or 0.
  std::map<ir::PropertyId, std::vector<ir::Bits>> values_;
};

}  // namespace

void WriteValues(std::ostream& out, const ir::Program& program, const graphs::Graph& graph,
                 const ir::Results& results) {
  const std::vector<Output> columns = PropertyOutputs(program, results);
  out << "vertex";
  for (const Output& column : columns) out << ',' << graphs::CsvCell(column.name);
  out << '\n';
  for (graphs::VertexRank vertex = 0; vertex < graph.out_edges.VertexCount(); ++vertex) {
    std::string row = graphs::CsvCell(graph.names.Name(vertex));
    for (const Output& column : columns) {
      const std::string text = column.Text(column.values[vertex], graph);
      row += ',' + (column.type == ir::kVertex && !text.empty() ? graphs::CsvCell(text) : text);
    }
    out << row << '\n';
  }
}

std::map<ir::PropertyId, std::vector<ir::Bits>> ReadValues(const std::string& path, const ir::Program& program,
                                                           const graphs::Graph& graph,
                                                           const std::vector<ir::PropertyId>& properties) {
  return ValuesReader(path, program, graph, properties).Read();
}

}  // namespace edgemill::api
