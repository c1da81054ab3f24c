#include "edgemill/vectors.h"

#include <fmt/core.h>

#include <algorithm>

#include "dsl/recording/elements.h"
#include "dsl/recording/names.h"
#include "dsl/recording/stages.h"
#include "ir/verify.h"

namespace edgemill::dsl {
namespace {

Handle EachElement(Recorder& recorder, ElementLeaf kind, ir::Type type, uint32_t index = 0) {
  return recorder.HandleFor(recorder.Leaf(ir::Op::kPort, type, index, static_cast<uint32_t>(kind)));
}

ir::NodeId Checked(Recorder& recorder, ir::Op op, ir::NodeId a, ir::NodeId b) {
  return recorder.Apply(op, recorder[a].type, {a, b}, 0, /*checked=*/true);
}

bool ReadsMapArgument(const Recorder& recorder, const Nodes& roots) {
  return std::ranges::any_of(recorder.draft.program.expressions.Cone(roots), [&](ir::NodeId id) {
    const ir::Node& node = recorder[id];
    return std::ranges::count(recorder.map_arguments, id) != 0 ||
           (node.op == ir::Op::kReduced &&
            ReadsMapArgument(recorder, recorder.sweep.edge_reductions[node.index].terms));
  });
}

// The loop over elements that is about to open would take them for its own.
void RequireNoMapArgument(const Recorder& recorder, const Nodes& roots) {
  if (!ReadsMapArgument(recorder, roots)) return;
  recorder.Fail(
      "a Fold, a Dot, an element or a product inside a Map cannot use the Map's arguments, since loops over "
      "elements do not nest; compute it before the Map, or use an Array and C++ loops");
}

}  // namespace

OpenMap::~OpenMap() {
  if (Recorder* recorder = Recorder::Active())
    recorder->map_arguments.resize(recorder->map_arguments.size() - arguments_);
}

Handle OpenMap::Argument(const Value& element) {
  Recorder& recorder = Recorder::Current();
  const ir::NodeId node = recorder.NodeFor(element);
  if (!ReachOf(recorder, {node}).elements) return recorder.HandleFor(node);
  // A copy tells the argument apart from other uses of its Vector.
  recorder.map_arguments.push_back(recorder.Copy(recorder[node], recorder[node].operands));
  ++arguments_;
  return recorder.HandleFor(recorder.map_arguments.back());
}

Entries DeclareMatrix(const std::string& name, ir::Type type, size_t rows, size_t columns, const MatrixDefault& entry,
                      Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireTopLevel("a Matrix must be declared");
  RequireNewPropertyName(recorder, name);
  if (!IsNumber(type)) recorder.Fail("a Matrix holds numbers: UInt, Int, Fixed or a float");
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > ir::kMostElements)
    recorder.Fail(fmt::format("a Matrix has 1 to {} rows, and as many columns", ir::kMostElements));
  ir::Matrix matrix{name, type, static_cast<uint32_t>(rows), static_cast<uint32_t>(columns), {}, recorder.Line()};
  for (size_t i = 0; entry && i < rows * columns; ++i)
    matrix.default_values.push_back(Literal(entry(i / columns, i % columns), place).As(type).GetHandle().index);
  recorder.draft.program.matrices.push_back(std::move(matrix));
  return recorder.EntriesFor(recorder.draft.program.matrices.size() - 1, 1);
}

Handle ElementNumber(Place place) { return EachElement(Recorder::At(place), ElementLeaf::kNumber, UInt<32>::kType); }

Handle EntryOfRow(const Entries& matrix, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireOwn(matrix.recording);
  return EachElement(recorder, ElementLeaf::kEntryOfMatrix, recorder.draft.program.matrices[matrix.first].type,
                     matrix.first);
}

Handle TimesMatrix(const Value& element, const Entries& matrix, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireOwn(matrix.recording);
  recorder.RequireVertexLoop("a product with a Matrix");
  const ir::Matrix shape = recorder.draft.program.matrices[matrix.first];
  ir::NodeId factor = recorder.NodeFor(element);
  RequireNoMapArgument(recorder, {factor});
  if (ReachOf(recorder, {factor}).IsOfEdge()) {
    recorder.Fail(
        "a product with a Matrix cannot differ from edge to edge; multiply at each vertex in an earlier vertex loop, "
        "or multiply the edges' sum");
  }
  // Each column reads all of it again.
  if (Arity(recorder[factor].op) > 0 || recorder[factor].op == ir::Op::kReduced) {
    const ir::PropertyId stored = Borrow(recorder, {.type = shape.type, .elements = shape.rows});
    StoreVectors(recorder, {{stored, factor, recorder.Line()}});
    factor = ReadHere(recorder, stored);
  }
  const ir::PropertyId product = Borrow(recorder, {.type = shape.type, .elements = shape.columns});
  const ir::PropertyId total = Borrow(recorder, {.type = shape.type});
  ElementLoop columns(recorder, 0, shape.columns);
  ElementLoop rows(recorder, 0, shape.rows);
  const ir::NodeId row_start =
      Checked(recorder, ir::Op::kMultiply, rows.Element(), recorder.Constant(UInt<32>::kType, shape.columns));
  const ir::NodeId entry = Fetch(recorder, matrix.first, Checked(recorder, ir::Op::kAdd, row_start, columns.Element()));
  const ir::NodeId so_far = recorder.Apply(
      ir::Op::kSelect, shape.type, {rows.IsFirst(), recorder.Constant(shape.type, 0), ReadHere(recorder, total)});
  const ir::NodeId next = Checked(recorder, ir::Op::kAdd, so_far, Checked(recorder, ir::Op::kMultiply, factor, entry));
  rows.AddSweep({.updates = {{total, next, recorder.Line()}}, .where = recorder.Line()});
  rows.End();
  columns.AddStores({{product, ReadHere(recorder, total), recorder.Line()}});
  columns.End();
  recorder.draft.temporaries.at(total).is_in_use = false;
  return recorder.HandleFor(ReadHere(recorder, product));
}

Values FoldElements(size_t first, size_t count, const Values& initial, const std::function<Values(const Values&)>& step,
                    Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireVertexLoop("a Fold, a Dot or an element of a Vector");
  const Nodes starts = recorder.NodesFor(initial);
  Nodes totals, next;
  for (const ir::NodeId start : starts)
    totals.push_back(recorder.Leaf(ir::Op::kLeft, recorder[start].type, totals.size()));
  recorder.Within(Scope::Kind::kFold, [&] { next = recorder.NodesFor(step(recorder.ValuesFor(totals))); });
  Nodes all = next;
  all.insert(all.end(), starts.begin(), starts.end());
  RequireNoMapArgument(recorder, all);
  const Reach reach = ReachOf(recorder, all);
  if (reach.common)
    recorder.Fail("a Fold cannot read a common neighbour; keep its result in a property, and read that");
  std::optional<ir::Direction> edges;
  if (reach.IsOfEdge()) {
    RequireNoEarlierTotal(recorder, all);
    edges = recorder.sweep.direction;
  }

  ElementLoop loop(recorder, first, count);
  ir::Sweep stage{.where = recorder.Line()};
  std::vector<ir::Update>& updates = edges ? stage.edge_updates : stage.updates;
  Nodes so_far;
  for (size_t i = 0; i < starts.size(); ++i) {
    const ir::Type type = recorder[starts[i]].type;
    updates.push_back({Borrow(recorder, {.type = type, .edges = edges}), {}, stage.where});
    totals[i] = ReadHere(recorder, updates[i].property);
    so_far.push_back(recorder.Apply(ir::Op::kSelect, type, {loop.IsFirst(), starts[i], totals[i]}));
  }
  for (size_t i = 0; i < next.size(); ++i) {
    updates[i].value = Rewrite(recorder, next[i], [&](const ir::Node& leaf) {
      return leaf.op == ir::Op::kLeft ? std::optional(so_far[leaf.index]) : std::nullopt;
    });
  }
  loop.AddSweep(stage);
  loop.End();
  return recorder.ValuesFor(totals);
}

}  // namespace edgemill::dsl
