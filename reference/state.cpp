#include "reference/state.h"

#include <numeric>

#include "edgemill/support/error.h"
#include "ir/walk.h"
#include "reference/weights.h"

namespace edgemill::reference {
using namespace ir;
namespace {

// A log lists at most one change for this many vertices, so the full sweep that follows costs that much a change.
constexpr size_t kVerticesPerChange = 16;

}  // namespace

void Stored::Load(size_t first, size_t rows, Column& column) const {
  std::copy_n(&bits[first], rows, column.bits.begin());
  column.SetInexact(!slack.empty());
  column.cancels = cancels;
  if (column.inexact) std::copy_n(&slack[first], rows, column.slack.begin());
  column.SetBlamed(!blame.empty());
  if (column.blamed) std::copy_n(&blame[first], rows, column.blame.begin());
}

void Stored::Gather(const uint32_t* positions, size_t rows, Column& column) const {
  for (size_t row = 0; row < rows; ++row) column.bits[row] = bits[positions[row]];
  column.SetInexact(!slack.empty());
  column.cancels = cancels;
  for (size_t row = 0; column.inexact && row < rows; ++row) column.slack[row] = slack[positions[row]];
  column.SetBlamed(!blame.empty());
  for (size_t row = 0; column.blamed && row < rows; ++row) column.blame[row] = blame[positions[row]];
}

void Stored::Store(size_t first, size_t rows, const Column& column) {
  std::copy_n(column.bits.begin(), rows, &bits[first]);
  if (column.inexact) slack.resize(bits.size());
  if (!slack.empty()) std::copy_n(column.slack.begin(), rows, &slack[first]);
  cancels |= column.cancels;
  if (column.blamed) blame.resize(bits.size());
  if (!blame.empty()) std::copy_n(column.blame.begin(), rows, &blame[first]);
  changes.AddAll();
}

bool Stored::KeepsForm(const Stored& next) const {
  return slack.empty() == next.slack.empty() && blame.empty() == next.blame.empty() && (cancels || !next.cancels);
}

bool Stored::SameAt(size_t vertex, const Stored& next) const {
  return bits[vertex] == next.bits[vertex] && (slack.empty() || slack[vertex] == next.slack[vertex]) &&
         (blame.empty() || blame[vertex] == next.blame[vertex]);
}

void Stored::Patch(size_t first, size_t rows, const Stored& next) {
  for (size_t vertex = first; vertex < first + rows; ++vertex) {
    if (SameAt(vertex, next)) continue;
    bits[vertex] = next.bits[vertex];
    if (!slack.empty()) slack[vertex] = next.slack[vertex];
    if (!blame.empty()) blame[vertex] = next.blame[vertex];
    NoteChange(vertex);
  }
}

void Stored::Replace(Stored& next) {
  if (KeepsForm(next)) {
    for (size_t vertex = 0; vertex < bits.size(); ++vertex) {
      if (!SameAt(vertex, next) && !NoteChange(vertex)) break;
    }
  } else {
    changes.AddAll();
  }
  bits.swap(next.bits);
  slack.swap(next.slack);
  blame.swap(next.blame);
  cancels |= next.cancels;
}

bool Stored::NoteChange(size_t vertex) {
  if (changes.Size() >= bits.size() / kVerticesPerChange) {
    changes.AddAll();
    return false;
  }
  changes.Add(static_cast<uint32_t>(vertex));
  return true;
}

void PackedFloats::Pack(const Stored& stored, double share) {
  share_ = share;
  cancels_ = stored.cancels;
  entries_.resize(stored.bits.size());
  const auto pack = [&](size_t i) {
    entries_[i] = {static_cast<uint32_t>(stored.bits[i]), static_cast<float>(stored.slack[i] * (1 / share))};
  };
  if (const auto changed = stored.changes.Since(packed_)) {
    std::ranges::for_each(*changed, pack);
  } else {
    for (size_t i = 0; i < entries_.size(); ++i) pack(i);
  }
  packed_ = stored.changes.Now();
}

void PackedFloats::Gather(const uint32_t* positions, size_t rows, Column& column) const {
  column.SetInexact(true);
  column.cancels = cancels_;
  column.SetBlamed(false);
  const double share = share_;
  for (size_t row = 0; row < rows; ++row) {
    const Entry entry = entries_[positions[row]];
    column.bits[row] = entry.bits;
    column.slack[row] = share * entry.magnitude;
  }
}

State::State(const Program& source, const graphs::Graph& input_graph, const Inputs& given, Tolerance tolerance,
             Grouping grouping)
    : program(source),
      graph(input_graph),
      inputs(given),
      context{source.expressions, tolerance, grouping, OverflowLog(source)},
      properties(source.properties.size()),
      variables(source.variables.size(), {.bits = {0}}) {
  if (inputs.parameters.size() != program.parameters.size() || inputs.max_iterations == 0) {
    throw InternalError("the inputs were not bound to this program");
  }
  for (PropertyId id = 0; id < properties.size(); ++id) Initialise(id);
  for (const Loop* loop : Loops(program)) {
    for (const PropertyId property : loop->stable) watched[property] = {};
  }
}

const EdgeSet& State::Edges(Direction direction) {
  EdgeSet& edges = edges_[direction];
  if (edges.csr != nullptr) return edges;
  if (direction != Direction::kOut) edges.owned = DeriveEdges(graph, direction);
  edges.csr = direction == Direction::kOut ? &graph.out_edges : &edges.owned;
  edges.weights = EncodeWeights(program, graph, *edges.csr);
  edges.owned.weights = std::vector<double>();
  return edges;
}

Bits State::Scalar(const Node& leaf) const {
  if (leaf.op == Op::kVertexCount) return VertexCount();
  if (leaf.op == Op::kEdgeCount) return graph.out_edges.EdgeCount();
  const std::vector<Bits>& values = inputs.parameters[leaf.index];
  if (leaf.op == Op::kListSize) return values.size();
  return leaf.element < values.size() ? values[leaf.element] : 0;
}

Evaluator::LoadLeaf State::Scalars() const {
  return [this](const Node& leaf, Column& column) {
    if (leaf.op == Op::kVariable) return variables[leaf.index].Load(0, 1, column);
    column.Fill(1, Scalar(leaf));
  };
}

void State::LoadOwn(const Node& leaf, uint32_t first, size_t rows, Column& column) const {
  if (leaf.op == Op::kOwnProperty) return properties[leaf.index].Load(first, rows, column);
  std::iota(column.bits.data(), column.bits.data() + rows, Bits{first});
}

void State::Initialise(PropertyId id) {
  const Property& property = program.properties[id];
  std::vector<Bits>& values = properties[id].bits;
  values.resize(VertexCount());
  if (!property.IsOnChip() && !inputs.columns.contains(id)) {
    values.assign(property.edges ? Edges(*property.edges).csr->EdgeCount() : values.size() * property.elements,
                  program.expressions[property.initial].index);
  } else if (property.source == Property::Source::kInDegree) {
    for (const graphs::VertexRank target : graph.out_edges.neighbors) ++values[target];
  } else if (property.source == Property::Source::kOutDegree) {
    for (uint32_t vertex = 0; vertex < VertexCount(); ++vertex) values[vertex] = graph.out_edges.Degree(vertex);
  } else if (inputs.columns.contains(id)) {
    values = inputs.columns.at(id);
    if (values.size() != size_t{VertexCount()} * std::max(property.elements, 1U))
      throw InternalError("the inputs were not bound to this graph");
  } else {
    Evaluator initial(context);
    initial.Add(property.initial, property.where);
    initial.Prepare(VertexCount(), Scalars());
    for (uint32_t first = 0, rows = 0; first < VertexCount(); first += rows) {
      rows = std::min(kBlockRows, VertexCount() - first);
      initial.Run(rows, [&](const Node& leaf, Column& column) { LoadOwn(leaf, first, rows, column); });
      properties[id].Store(first, rows, initial[property.initial]);
      context.overflows.Keep(initial[property.initial], rows);
    }
  }
}

void State::Keep(PropertyId id, const Column& values, size_t rows) const {
  const Property& property = program.properties[id];
  if (!property.is_temporary || property.is_output) context.overflows.Keep(values, rows);
}

}  // namespace edgemill::reference
