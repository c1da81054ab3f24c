// One edge a row: SNAP, KONECT, Network Repository, GAP, CSV and TSV.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "edgemill/support/error.h"
#include "graphs/formats/edge_layout.h"
#include "graphs/formats/edge_sample.h"
#include "graphs/formats/fields.h"
#include "graphs/formats/headings.h"
#include "graphs/formats/readers.h"
#include "graphs/formats/usual_row.h"
#include "graphs/id_edges.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

using Cells = std::span<const std::string_view>;

// A name is taken for a mistake if there are this many rows of integers for each row with a name.
constexpr uint64_t kRareNameRatio = 10;

bool IsAmong(std::string_view word, std::string_view list) { return std::ranges::count(Words(list), word) != 0; }

// The two comments that open a KONECT file: "% sym unweighted" and "% EDGES VERTICES VERTICES".
struct KonectHeader {
  bool present = false;
  bool symmetric = false;
  std::optional<uint64_t> rows;
};

KonectHeader ReadKonectHeader(LineReader preview, const ReadOptions& options) {
  const auto next_comment = [&] {
    return NextContent(preview, "") && Trim(preview.Line()).starts_with('%') ? Words(Trim(preview.Line()).substr(1))
                                                                             : Words("");
  };
  constexpr std::string_view kWeightKinds =
      "unweighted positive posweighted signed multisigned weighted multiweighted multiposweighted dynamic";
  const auto kind = next_comment();
  if (kind.empty() || !IsAmong(kind[0], "sym asym bip") || (kind.size() > 1 && !IsAmong(kind[1], kWeightKinds)))
    return {};
  if (options.format != Format::kEdges) {
    if (kind[0] == "bip")
      preview.Fail(
          "a bipartite KONECT file numbers each side from 1, so one id would stand for two vertices; renumber one "
          "side, then pass --format edges");
    if (kind.size() > 1 && kind[1] == "dynamic")
      preview.Fail(
          "a dynamic KONECT file lists additions and removals, not edges; --format edges reads each as an edge");
  }
  KonectHeader header{.present = true, .symmetric = kind[0] == "sym"};
  if (const auto counts = next_comment(); counts.size() == 3) header.rows = ParseUnsigned(counts[0]);
  RequireRoom(preview.Place(), {.edges = header.rows.value_or(0)}, options.memory_bytes);
  return header;
}

bool OpensWithSpreadsheetError(std::string_view line) {
  constexpr std::array kErrors{"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
  return std::ranges::any_of(kErrors, [=](const char* error) { return line.starts_with(error); });
}

// A fraction, an exponent or a mark for a missing value.
bool IsDamagedInteger(std::string_view id) { return IsReal(id) || IsAmong(Lowercase(id), "na n/a null none"); }

class EdgeListReader {
 public:
  EdgeListReader(LineReader& lines, const ReadOptions& options)
      : lines_(lines),
        options_(options),
        konect_(ReadKonectHeader(lines.Preview(), options)),
        layout_(FindEdgeLayout(lines, options)),
        splitter_(layout_.delimiter),
        edges_(lines, options.memory_bytes, konect_.symmetric) {}

  Graph Read() && {
    const bool usual = layout_.source == 0 && layout_.target == 1 && !options_.decimal_comma &&
                       (layout_.width == 2 || (layout_.width == 3 && layout_.weight));
    while (lines_.Next()) {
      if (lines_.Number() > layout_.preamble_lines && !(usual && ReadUsualRow())) ReadAnyRow();
    }
    if (konect_.rows && rows_ < *konect_.rows) RequirePromised(rows_, *konect_.rows, "edges", lines_);
    RefuseRareNames();
    Graph graph = std::move(edges_).Finish();
    RefuseDoubtfulFirstRow(graph);
    graph.undirected = konect_.symmetric;
    graph.reading = Reading(graph);
    graph.may_hide_weights = layout_.may_hide_weights;
    return graph;
  }

 private:
  bool ReadUsualRow() {
    const bool weighted = layout_.width == 3;
    NumberEdge edge;
    if (!UsualRow::Parse(lines_.Line(), lines_, layout_.delimiter, weighted, edge)) return false;
    edges_.Add(edge);
    weighted_rows_ += weighted ? 1 : 0;
    ++rows_;
    return true;
  }

  void ReadAnyRow() {
    if (HasCommentMark(lines_.Line()) && IsComment()) return;
    splitter_.SplitRow(lines_);
    if (splitter_.AllEmpty()) return;
    Cells cells = BeforeComment(splitter_.Cells(), layout_.delimiter);
    if (layout_.delimiter == '\t' && layout_.numeric_ids && cells.size() < layout_.width &&
        blank_splitter_.Split(lines_.Line()) == CellSplitter::Outcome::kDone && !blank_splitter_.AllEmpty()) {
      cells = blank_splitter_.Cells();  // A row typed with spaces in a file of tabs.
    }
    if (RepeatsHeader(cells)) {
      ++repeated_headers_;
      return;
    }
    RequireWidth(cells);
    const std::string_view source = cells[layout_.source];
    const std::string_view target = cells[layout_.target];
    edges_.Add(source, target, layout_.weight && *layout_.weight < cells.size() ? Weight(cells[*layout_.weight]) : 1);
    NoteNames(source, target);
    ++rows_;
  }

  // In a table of names, "#rust,#go" is more than a comment.
  bool IsComment() {
    const std::string_view line = Trim(lines_.Line());
    if (OpensWithSpreadsheetError(line))
      lines_.Fail("{} opens with a spreadsheet's error, not an id; correct it", Quote(line));
    const bool could_be_edge = !layout_.numeric_ids && line.size() > 1 && !IsBlank(line[1]) && line[1] != line[0] &&
                               splitter_.Split(line) == CellSplitter::Outcome::kDone &&
                               splitter_.Cells().size() == layout_.width;
    if (could_be_edge && layout_.header.empty())
      lines_.Fail("{} may be a comment or an edge; put a space after the mark, or the id in quotes", Quote(line));
    if (!could_be_edge && rows_ != 0) ++inner_comments_;
    return !could_be_edge;
  }

  bool RepeatsHeader(Cells cells) const {
    const auto unmarked = [](std::string_view cell) {
      return cell.substr(cell.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    };
    return !layout_.header.empty() && std::ranges::equal(cells, layout_.header, {}, unmarked) &&
           !IsInteger(cells.front());
  }

  void RequireWidth(Cells cells) const {
    while (cells.size() > layout_.width && cells.back().empty()) cells = cells.first(cells.size() - 1);
    const bool has_ends = cells.size() > std::max(layout_.source, layout_.target);
    if (has_ends && (cells.size() == layout_.width || options_.format == Format::kEdges)) return;
    if (!has_ends) {
      lines_.Fail(
          "the row {} is too short for a source and a target; complete it, or pass --delimiter or --format adjacency",
          Quote(lines_.Line()));
    }
    lines_.Fail(
        "this row has {} cells but line {} has {}; correct it, or say what uneven rows mean with --format edges or "
        "--format adjacency",
        cells.size(), layout_.width_line, layout_.width);
  }

  double Weight(std::string_view cell) {
    ++weighted_rows_;
    return ParseWeight(cell, lines_, options_);
  }

  void NoteNames(std::string_view source, std::string_view target) {
    const bool source_named = !IsInteger(source);
    const bool target_named = !IsInteger(target);
    if (!source_named && !target_named) return;
    if (named_rows_++ == 0) {
      first_name_ = source_named ? source : target;
      first_name_line_ = lines_.Number();
    }
    if (rows_ == 0 && source_named && target_named) {
      lone_first_row_ = {std::string(source), std::string(target)};
    } else if (std::ranges::any_of(lone_first_row_,
                                   [&](std::string_view id) { return id == source || id == target; })) {
      lone_first_row_.clear();
    }
  }

  void RefuseRareNames() const {
    // A spreadsheet may have rounded a whole column of ids to this form.
    const bool is_scientific = IsReal(first_name_) && Lowercase(first_name_).find("e+") != std::string::npos;
    const uint64_t ratio = is_scientific ? 0 : IsDamagedInteger(first_name_) ? 1 : kRareNameRatio;
    if (options_.named_ids || named_rows_ == 0 || named_rows_ * ratio > rows_ - named_rows_) return;
    const std::string_view problem = is_scientific
                                         ? "is in scientific notation, which may have rounded it; write ids as integers"
                                         : "is not an integer, as most other ids are; correct it";
    RefuseAt(lines_.Place(first_name_line_), "{} {}, or pass --named-ids", Quote(first_name_), problem);
  }

  bool FirstRowStandsAlone() const {
    return layout_.header.empty() && !options_.header && !layout_.weight && !lone_first_row_.empty() && rows_ > 1;
  }

  // Only the whole graph shows whether the words of the first row are ids.
  void RefuseDoubtfulFirstRow(const Graph& graph) const {
    const auto is_id = [&](size_t column) {
      return column < layout_.header.size() && graph.names.Find(layout_.header[column]);
    };
    const bool header_of_ids = layout_.header_in_doubt && (is_id(layout_.source) || is_id(layout_.target));
    // With this many edges, it is unlikely that the first is all that touches its two vertices.
    const bool well_linked = layout_.delimiter != kBlanks && rows_ >= graph.names.Count();
    const bool edge_of_headings =
        FirstRowStandsAlone() && (well_linked || ArePairedHeadings(lone_first_row_[0], lone_first_row_[1]));
    if (!header_of_ids && !edge_of_headings) return;
    RefuseAt(lines_.Place(layout_.width_line), "this row may be a header or an edge; pass --header or --no-header");
  }

  std::string Reading(const Graph& graph) const {
    EdgeLayout seen = layout_;
    if (weighted_rows_ == 0) seen.weight.reset();
    std::string text = fmt::format("{}edge list, {}", konect_.present ? "KONECT " : "", Describe(seen));
    if (konect_.symmetric) text += "; symmetric, so edges mirrored";
    if (!graph.names.AllIntegers())
      text += fmt::format("; ids are names, such as {} on line {}", Quote(first_name_), first_name_line_);
    if (FirstRowStandsAlone())
      text += "; the first row's names occur nowhere else, so pass --header if they are headings";
    if (seen.weight && weighted_rows_ != rows_)
      text += fmt::format("; rows given weight 1: {}", rows_ - weighted_rows_);
    if (repeated_headers_ != 0) text += fmt::format("; repeated headers skipped: {}", repeated_headers_);
    if (inner_comments_ != 0) text += fmt::format("; comments among the edges: {}", inner_comments_);
    return text;
  }

  LineReader& lines_;
  const ReadOptions& options_;
  const KonectHeader konect_;
  const EdgeLayout layout_;
  CellSplitter splitter_;
  CellSplitter blank_splitter_{kBlanks};
  IdEdges edges_;

  uint64_t rows_ = 0;
  uint64_t weighted_rows_ = 0;
  uint64_t named_rows_ = 0;
  uint64_t repeated_headers_ = 0;
  uint64_t inner_comments_ = 0;
  std::string first_name_;
  uint64_t first_name_line_ = 0;
  std::vector<std::string> lone_first_row_;  // Its two names, until either is seen again.
};

}  // namespace

Graph ReadEdgeList(LineReader lines, const ReadOptions& options) { return EdgeListReader(lines, options).Read(); }

}  // namespace edgemill::graphs
