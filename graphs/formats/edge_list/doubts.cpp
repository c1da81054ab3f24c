#include "graphs/formats/edge_list/doubts.h"

#include <ranges>

#include "graphs/formats/edge_list/header.h"
#include "graphs/sides.h"
#include "graphs/text/headings.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {

EdgeDoubts::Column::Column(const EdgeLayout& layout, size_t at)
    : index(at), heading(IsNumberedHeader(layout.header) ? "" : layout.header.At(at)), kind(KindOf(layout.rows, at)) {
  for (const SampleRow& row : layout.rows) {
    numbers.push_back(ParseUnsigned(PlainNumber(row.At(at)).value_or("")).value_or(UINT64_MAX));
    values.insert(row.At(at));
  }
}

size_t EdgeDoubts::Column::SharedWith(const Column& other) const {
  return std::ranges::count_if(values, [&](std::string_view value) { return other.values.contains(value); });
}

bool EdgeDoubts::Column::Counts(uint64_t first, size_t rows) const {
  return std::ranges::all_of(std::span(numbers).first(rows), [&](uint64_t number) { return number == first++; });
}

void EdgeDoubts::RefuseEnds(const std::string& cause, size_t source, size_t target) const {
  const auto columns = [&](size_t from, size_t to) {
    // Under a header, only the column that is headed as one is offered for the weight.
    std::optional<size_t> weight = layout_.weight;
    if (source_.heading.empty())
      weight = KindOf(layout_.rows, to + 1) <= CellKind::kReal ? std::optional(to + 1) : std::nullopt;
    return fmt::format("--columns {},{}{}", from + 1, to + 1, weight ? fmt::format(",{}", *weight + 1) : "");
  };
  RefuseAt(Place(), "{}; pass {} if the ends are there, or else {}", cause, columns(source, target),
           columns(source_.index, target_.index));
}

// A table of numbers that is no longer than it is wide. The preview may hold only the top of it.
void EdgeDoubts::CheckShape() const {
  const size_t width = layout_.rows.back().width;
  const size_t rows = layout_.rows.size();
  size_t zeros = 0;  // On the diagonal.
  for (size_t i = 0; i < rows; ++i) {
    const SampleRow& row = layout_.rows[i];
    if (row.width != width || width < std::max<size_t>(rows, 2)) return;
    if (i > 0 && !std::all_of(row.cells.data() + 1, row.cells.data() + width, IsNumber)) return;
    const std::string_view diagonal = row.At(width - rows + i);
    zeros += diagonal.empty() || ParseReal(diagonal) == 0.0 ? 1 : 0;
  }
  const bool ends_in_time =
      width == 4 && KindOf(layout_.rows, width - 1) == CellKind::kTime && source_.kind != CellKind::kTime;
  if (width > 3 && rows <= 3 && layout_.header.cells.empty() && (rows > 1 || width > 1000) && !ends_in_time &&
      third_.numbers[0] != UINT64_MAX && source_.numbers[0] != UINT64_MAX)
    RefuseAt(Place(),
             "these long rows may be the sources and the targets; pass --format edge-index if so, or --columns if each "
             "row is an edge");
  if (rows > 2 && (width <= rows + 1 || width > 100) && (width > 4 || zeros == rows))
    RefuseAt(Place(),
             "this looks like an adjacency matrix; save it as Matrix Market or an edge list, or pass --columns if each "
             "row is an edge");
}

void EdgeDoubts::CheckPairedHeadings(size_t columns) const {
  const size_t count = std::min(columns, kMostColumnsCompared);
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = 0; j < count; ++j) {
      if (i != j && ArePartners(layout_.header.At(i), layout_.header.At(j)))
        RefuseEnds(fmt::format("{} and {} are headed as a pair", layout_.Name(i), layout_.Name(j)), i, j);
    }
  }
}

bool EdgeDoubts::ThirdMayBeEnd() const {
  return third_.kind != CellKind::kEmpty && !RankAs(Role::kWeight, third_.heading) &&
         !RankAs(Role::kDetail, third_.heading) && third_.index != layout_.dictionary &&
         third_.index != layout_.direction;
}

void EdgeDoubts::CheckFirstColumn() const {
  const bool both = target_.kind == CellKind::kTime;  // A date and its time, or ids that only look like Unix times.
  if (source_.kind == CellKind::kTime && !(both && MostHaveNumberAt(layout_.rows, source_.index))) {
    const size_t first = both && layout_.width > 3 ? third_.index : target_.index;
    RefuseEnds(layout_.Name(source_.index) + " holds dates or times", first, first + 1);
  }
  const size_t rows = layout_.rows.size();
  const uint64_t first = source_.numbers[0];
  const bool rises = std::ranges::adjacent_find(source_.numbers, std::greater_equal()) == source_.numbers.end();
  const bool counts =
      (rows > 1 && first <= 1 && source_.Counts(first, rows)) || (rises && rows > 4 && layout_.width > 3);
  // A weighted path or ring counts too, but its targets count with it and its weights do not.
  const bool is_path = target_.Counts(first + 1, rows - 1) && !(rows > 2 && third_.Counts(first + 2, rows - 1));
  const bool whole = std::ranges::count(third_.numbers, UINT64_MAX) == 0;
  const bool holds_ids =
      third_.kind == CellKind::kInteger || (third_.kind == target_.kind && (whole || third_.kind != CellKind::kReal));
  const bool is_arrow = target_.kind == CellKind::kName && target_.values.size() == 1 && third_.kind != CellKind::kName;
  if (counts && !is_path && !is_arrow && holds_ids)
    RefuseEnds(layout_.Name(source_.index) + " may number the rows", target_.index, third_.index);
}

// The two ends of a graph's edges usually have ids in common.
void EdgeDoubts::CheckOtherColumns(bool ends_apart) const {
  const Column first(layout_, 0);
  if (ends_apart && source_.index == 1 && StemOf(first.heading) == "id" &&
      source_.SharedWith(first) * 2 > source_.values.size())
    RefuseEnds(layout_.Name(0) + " may hold vertices, not row numbers", 0, 1);
  if (!ThirdMayBeEnd() || (third_.kind != CellKind::kInteger && third_.kind != CellKind::kName)) return;
  const bool names = third_.kind == CellKind::kName;
  const bool follows = third_.kind == target_.kind && target_.SharedWith(third_) * 2 > target_.values.size() &&
                       std::min(source_.values.size(), target_.values.size()) > 1;
  const bool is_relation = target_.values.size() * (names ? 1 : 2) <= third_.values.size() &&
                           (names || (source_.kind == third_.kind && target_.kind == CellKind::kName));
  const Column& partner = ends_apart && follows ? target_ : source_;
  if ((ends_apart && (follows || is_relation)) || (names && source_.SharedWith(third_) > source_.SharedWith(target_)))
    RefuseEnds(
        fmt::format("{} and {} look more like an edge's ends", layout_.Name(partner.index), layout_.Name(third_.index)),
        partner.index, third_.index);
}

void EdgeDoubts::CheckFirstRow(const Graph& graph, uint64_t rows) const {
  const Csr& edges = graph.out_edges;
  const bool is_header = !layout_.header.cells.empty();
  const SampleRow& row = is_header ? layout_.header : layout_.rows.front();
  const auto refuse_if = [&](bool holds, std::string_view what, const std::string& option = "--header") {
    if (holds) RefuseAt(file_.Place(row.line), "this row may be {} or an edge; pass {} or --no-header", what, option);
  };
  const std::optional<VertexRank> source = graph.names.Find(row.At(source_.index));
  const std::optional<VertexRank> target = graph.names.Find(row.At(target_.index));
  refuse_if(is_header && (source || target) && !IsSureHeader(row, options_), "a header");
  if (is_header || rows == 1) return;
  const auto alone = [&](std::optional<VertexRank> end) {
    return end && edges.Degree(*end) + std::ranges::count(edges.neighbors, *end) == (source == target ? 2 : 1);
  };
  // Edges may each be listed both ways, or have a query below them; a matrix counts its rows and its columns.
  const auto counts = [&](size_t vertices_at, size_t edges_at) {
    const uint64_t listed = ParseUnsigned(row.At(edges_at)).value_or(0);
    const bool is_no_id = edges_at == 1 && listed < rows && target == edges.VertexCount() - 1 && alone(target);
    if (listed < 2 ||
        (listed != rows - 1 && (listed == 2 || (listed * 2 != rows - 1 && listed != rows - 2 && !is_no_id))))
      return false;
    VertexRank last = edges.VertexCount() - 1;
    while (last > 0 && (last == source || last == target) && alone(last)) --last;
    const uint64_t vertices = ParseUnsigned(row.At(vertices_at)).value_or(0);
    return vertices >= ParseUnsigned(graph.names.Id(last)).value_or(UINT64_MAX) ||
           vertices + alone(source) + alone(target) == edges.VertexCount();
  };
  refuse_if(row.width <= 3 && (counts(0, 1) || counts(0, 2) || (rows > 5 && counts(1, 0))),
            "the counts of the vertices and edges", fmt::format("--skip-lines {}", row.line));
  // Many lists open with the edge from 0 to 1, so with two columns only one that is foreign to the rest is in doubt.
  const bool is_csv = layout_.dialect.delimiter != kBlanks;
  refuse_if(IsNumberedHeader(row) &&
                ((is_csv && (row.width > 2 || std::ranges::count(layout_.rows, row.cells, &SampleRow::cells) > 1)) ||
                 (alone(source) && (alone(target) ? rows > 2 : is_csv && rows >= edges.VertexCount()))),
            "pandas's header");
  const bool all_alone =
      edges.VertexCount() == 2 * rows && !(row.At(0).size() > 2 && ArePartners(row.At(0), row.At(1)));
  refuse_if(std::ranges::none_of(row.cells, IsNumber) && !layout_.dialect.python && !all_alone && alone(source) &&
                alone(target),
            "a header");
}

// Users and items, each numbered on their own. A user who seems to rate themselves gives it away.
bool EdgeDoubts::MayHaveTwoSides(const Csr& edges) const {
  const auto has_loop = [&] {
    return std::ranges::any_of(std::views::iota(0U, edges.VertexCount()),
                               [&](VertexRank v) { return std::ranges::binary_search(edges.Row(v), v); });
  };
  const std::string source = StemOf(source_.heading);
  const std::string target = StemOf(target_.heading);
  const bool has_stars =
      third_.values.size() > 1 && std::ranges::all_of(third_.numbers, [](uint64_t stars) { return stars - 1 < 5; });
  if (source.empty())
    return layout_.dialect.delimiter == kDoubleColon ||
           (KindOf(layout_.rows, third_.index + 1) == CellKind::kTime && (has_stars || has_loop()));
  // As in Neo4j's ":START_ID(User)".
  const auto space = [](std::string_view heading) {
    return heading.substr(std::min(heading.find("ID("), heading.size()));
  };
  if (space(source_.heading) != space(target_.heading)) return true;
  const auto either_is = [&](Role role) { return RankAs(role, source) || RankAs(role, target); };
  if (either_is(Role::kSource) || either_is(Role::kTarget) || either_is(Role::kPeer) || ArePartners(source, target) ||
      ArePartners(target, source) || source.find(target) != source.npos || target.find(source) != target.npos)
    return false;
  return either_is(Role::kItem) || (NamesAnId(source_.heading) && NamesAnId(target_.heading)) ||
         (source_.kind == CellKind::kInteger && has_loop());
}

void EdgeDoubts::CheckSample() const {
  if (layout_.basis == EdgeLayout::Basis::kOption || layout_.rows.empty()) return;
  if (layout_.basis == EdgeLayout::Basis::kHeadings) {
    // "From" and "to", or "start" and "end", may as well head a span of time.
    if (IsAmong(StemOf(source_.heading), "source src") || IsAmong(StemOf(target_.heading), "target dst")) return;
    CheckPairedHeadings(source_.index);
    if (source_.kind == CellKind::kTime && !MostHaveNumberAt(layout_.rows, source_.index) && layout_.width > 3)
      RefuseAt(Place(), "{} holds dates or times; choose the ends with --columns", layout_.Name(source_.index));
    return;
  }
  if (layout_.dictionary > 2U)
    RefuseAt(Place(),
             "more than two cells come before the dictionary, so names may hold the delimiter; save with NetworkX's "
             "delimiter='\\t', or choose with --columns");
  if (options_.format != Format::kEdges) CheckShape();
  if (!source_.heading.empty() && !ArePartners(source_.heading, target_.heading)) CheckPairedHeadings(layout_.width);
  const auto is_even = [&](const SampleRow& row) { return row.cells.size() == layout_.rows[0].cells.size(); };
  if (ThirdMayBeEnd() && std::ranges::all_of(layout_.rows, is_even)) CheckFirstColumn();
}

void EdgeDoubts::CheckWhole(const Graph& graph, const RowTally& tally) const {
  if (layout_.rows.empty()) return;
  if (tally.comments == 1 && tally.lone_mark.line != 0 && tally.lone_mark.rows_above < tally.rows &&
      options_.format == Format::kAuto)
    RefuseAt(file_.Place(tally.lone_mark.line),
             "a lone # may be a comment, or end the vertices of TGF; pass --format edges or --format tgf");
  std::string bare = tally.first_name;
  std::erase_if(bare,
                [](char character) { return std::string_view("([:])").find(character) != std::string_view::npos; });
  if (!options_.named_ids &&
      ((IsInteger(bare) && KindOf(tally.first_name) != CellKind::kTime) || bare.starts_with("---")))
    RefuseAt(file_.Place(tally.first_name_line),
             "{} has punctuation that may not belong to an id; remove it, name the file's own --format, or pass "
             "--named-ids if it does",
             Quote(tally.first_name));
  const Csr& edges = graph.out_edges;
  if (layout_.basis == EdgeLayout::Basis::kPosition && layout_.width > 2)
    CheckOtherColumns(CountAtBothEnds(edges) * 10 < edges.VertexCount());
  if (!options_.header) CheckFirstRow(graph, tally.rows);
  // A missing value or a fraction is a mistake unless most ids are names, and another name only if it is rare or first.
  const bool damaged = IsNumber(tally.first_name) || IsAmong(Lowercase(tally.first_name), "na n/a null none");
  const bool heads = tally.names == 1 && tally.rows > 3 && tally.first_name_line == layout_.rows[0].line;
  if (!options_.named_ids && tally.names != 0 && (heads || tally.names * (damaged ? 1 : 11) <= tally.rows))
    RefuseAt(file_.Place(tally.first_name_line),
             "{} is not an integer, as most other ids are; correct it, or pass --named-ids if it is a name",
             Quote(tally.first_name));
  if (!options_.bipartite && MayHaveTwoSides(edges) && CountAtBothEnds(edges) != 0)
    RefuseAt(Place(),
             "{} and {} may be two kinds of thing, yet some ids are in both; pass --bipartite to keep them apart, or "
             "--no-bipartite",
             layout_.Name(source_.index), layout_.Name(target_.index));
  if (tally.undirected_line != 0 && !options_.directed && !options_.undirected && tally.mirrored_rows == 0 &&
      FindOneWayEdge(edges))
    RefuseAt(file_.Place(tally.undirected_line),
             "this line says that the graph is undirected, but edges are listed one way; pass --undirected to add "
             "their reverses, or --directed");
}

}  // namespace edgemill::graphs
