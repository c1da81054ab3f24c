#include <doctest/doctest.h>

#include <map>

#include "ir/evaluate.h"
#include "ir/value_text.h"
#include "ir/walk.h"
#include "reference/weights.h"
#include "tests/common/fixtures.h"
#include "tests/ir/random_program.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

using ir::Bits;
using ir::NodeId;
using ir::Op;
using Row = std::vector<Bits>;

// program.h, read one value at a time.
class PlainInterpreter {
 public:
  PlainInterpreter(const ir::Program& program, const graphs::Graph& graph, uint32_t limit)
      : program_(program),
        limit_(limit),
        edges_{graphs::Transpose(graph.out_edges), graph.out_edges, graphs::BothDirections(graph.out_edges)},
        properties_(program.properties.size(), Row(graph.out_edges.VertexCount())),
        variables_(program.variables.size()),
        changes_(program.properties.size()) {}

  ir::Results Run() {
    for (ir::PropertyId id = 0; id < properties_.size(); ++id) {
      const ir::Property& property = program_.properties[id];
      const graphs::Csr& counted = edges_[property.source == ir::Property::Source::kInDegree ? 0 : 1];
      for (own_ = 0; own_ < counted.VertexCount(); ++own_) {
        properties_[id][own_] = ir::HasInitial(property) ? Value(property.initial) : counted.Degree(own_);
      }
    }
    RunBlock(program_.body);
    if (ir::Loops(program_).empty()) results_.iterations = 1;
    for (uint32_t id = 0; id < properties_.size(); ++id) {
      if (program_.properties[id].is_output) results_.properties[id] = properties_[id];
    }
    for (uint32_t id = 0; id < variables_.size(); ++id) {
      if (program_.variables[id].is_output) results_.variables[id] = variables_[id];
    }
    return results_;
  }

 private:
  struct Total {
    Row fields;
    std::map<size_t, double> wide;
  };

  Bits Value(NodeId id) const {
    const ir::Node& node = program_.expressions[id];
    switch (node.op) {
      case Op::kParameter: return program_.parameters[node.index].default_values[0];
      case Op::kVariable: return variables_[node.index];
      case Op::kVertexCount: return edges_[0].VertexCount();
      case Op::kOwnId: return own_;
      case Op::kOwnProperty: return properties_[node.index][own_];
      case Op::kNeighborId: return neighbor_;
      case Op::kNeighborProperty: return properties_[node.index][neighbor_];
      case Op::kWeight: return weight_;
      case Op::kReduced: return reduced_[node.index][node.element];
      case Op::kLeft: return left_[node.index];
      case Op::kRight: return right_[node.index];
      default: break;
    }
    std::array<Bits, 3> operands{};
    for (int i = 0; i < ir::Arity(node.op); ++i) operands[i] = Value(node.operands[i]);
    return ir::EvaluateOp(program_.expressions, node, operands);
  }

  void Add(const ir::Reducer& reducer, const std::vector<NodeId>& terms, Total& total) {
    if (total.fields.empty()) total.fields = reducer.identity;
    left_ = total.fields;
    right_.clear();
    for (const NodeId term : terms) right_.push_back(Value(term));
    for (size_t i = 0; i < terms.size(); ++i) {
      const ir::Node& combine = program_.expressions[reducer.combine[i]];
      total.fields[i] = Value(reducer.combine[i]);
      if (combine.op != Op::kAdd || combine.type != ir::kFloat32) continue;
      total.wide[i] += ir::ToDouble(ir::kFloat32, right_[i]);
      total.fields[i] = ir::FromDouble(ir::kFloat32, static_cast<float>(total.wide[i])).value();
    }
  }

  void ReduceEdges(const ir::Sweep& sweep) {
    const graphs::Csr& edges = edges_[static_cast<size_t>(sweep.direction)];
    reduced_.clear();
    for (const ir::EdgeReduction& reduction : sweep.edge_reductions) {
      Total total{reduction.reducer.identity};
      for (uint32_t edge = edges.offsets[own_]; edge < edges.offsets[own_ + 1]; ++edge) {
        neighbor_ = edges.neighbors[edge];
        weight_ = static_cast<Bits>(edges.Weight(edge));
        Add(reduction.reducer, reduction.terms, total);
      }
      reduced_.push_back(total.fields);
    }
  }

  void Do(const ir::Sweep& sweep) {
    std::vector<Row> next = properties_;
    std::vector<Total> totals(sweep.global_reductions.size());
    for (own_ = 0; own_ < edges_[0].VertexCount(); ++own_) {
      ReduceEdges(sweep);
      for (const ir::Update& update : sweep.updates) next[update.property][own_] = Value(update.value);
      for (size_t i = 0; i < totals.size(); ++i) {
        Add(sweep.global_reductions[i].reducer, sweep.global_reductions[i].terms, totals[i]);
      }
    }
    for (size_t id = 0; id < next.size(); ++id) changes_[id] += next[id] != properties_[id];
    properties_ = next;
    for (size_t i = 0; i < totals.size(); ++i) {
      const std::vector<ir::VariableId>& targets = sweep.global_reductions[i].targets;
      for (size_t field = 0; field < targets.size(); ++field) variables_[targets[field]] = totals[i].fields[field];
    }
  }

  void Do(const ir::Assign& assign) { variables_[assign.variable] = Value(assign.value); }

  void Do(const ir::Loop& loop) {
    const Bits count = loop.count ? Value(*loop.count) : limit_;
    for (Bits& trips = variables_[loop.counter] = 0; trips < count;) {
      const std::vector<int> before = changes_;
      RunBlock(loop.body);
      if (results_.unconverged_loop) return;
      ++trips;
      results_.iterations += ir::IsInnermost(loop);
      if (loop.until && Value(*loop.until) != 0) return;
      if (!loop.stable.empty() && changes_[loop.stable[0]] == before[loop.stable[0]]) return;
    }
    if (!loop.count) results_.unconverged_loop = loop.counter;
  }

  static void Do(const ir::Errand&) { FAIL("these random programs have no errands"); }

  void RunBlock(const ir::Block& block) {
    for (const ir::Statement& statement : block) {
      if (!results_.unconverged_loop) std::visit([&](const auto& action) { Do(action); }, statement.action);
    }
  }

  const ir::Program& program_;
  uint32_t limit_;
  std::array<graphs::Csr, 3> edges_;
  std::vector<Row> properties_;
  Row variables_;
  std::vector<int> changes_;
  ir::Results results_;
  uint32_t own_ = 0;
  uint32_t neighbor_ = 0;
  Bits weight_ = 0;
  std::vector<Row> reduced_;
  Row left_;
  Row right_;
};

TEST_CASE("blocks of columns give what one value at a time gives") {
  // The last has several blocks of vertices, and a vertex with several blocks of edges.
  const std::array graphs{RandomGraph(1, 0), RandomGraph(12, 30), RandomGraph(1100, 3300)};
  for (uint64_t seed = 0; seed < 240; ++seed) {
    const ir::Program program = RandomProgram(seed);
    const graphs::Graph& graph = graphs[seed % 12 == 0 ? 2 : seed % 12 == 1 ? 0 : 1];
    REQUIRE_MESSAGE(SameResults(RunReference(program, graph, {.max_iterations = 3}).results,
                                PlainInterpreter(program, graph, 3).Run()),
                    "seed ", seed);
  }
}

TEST_CASE("float sums accumulate in binary64") {
  const ir::Program program = RecordOnGraph([](Program& p, Graph& graph) {
    auto total = SumOf<Float32>();
    EachVertex(ActiveVertex(graph),
               [&](Vertex v) { Reduce(Select(Reinterpret<UInt<32>>(v) == 0, 16777216, 1), total); });
    p.Output("total", total);
  });
  const ir::Results results = RunReference(program, RandomGraph(1001, 0)).results;
  CHECK(ir::ToDouble(ir::kFloat32, results.variables.begin()->second) == 16778216);
}

TEST_CASE("weights are encoded in the layout's order, or refused by edge") {
  const auto reading = [](ir::Type type, bool non_negative) {
    return ir::Program{.name = "mine", .weight = ir::Weight{type, non_negative, {"mine.cpp", 4}}};
  };
  const graphs::Graph graph = graphs::GraphFromEdges(3, {{0, 2, 1.5}, {2, 1, -2}});
  const auto encode = [&](const ir::Program& program) {
    return reference::EncodeWeights(program, graph, graphs::Transpose(graph.out_edges));
  };
  CHECK(encode(reading(ir::FixedType(4, 4), false)) == Row{0xe0, 0x18});
  CHECK(encode({}).empty());
  CheckMessage(ErrorFrom([&] { encode(reading(ir::kFloat32, true)); }),
               "the edge from 2 to 1 has weight -2, but mine (mine.cpp:4) takes no negative weight or NaN; correct the "
               "graph, or use a program that allows them");
  CheckMessage(ErrorFrom([&] { encode(reading(ir::IntType(8), false)); }),
               "the edge from 0 to 2 has weight 1.5, but mine (mine.cpp:4) reads weights as Int<8>, which cannot hold "
               "it; rescale the weights, or change the type");
}

}  // namespace
}  // namespace edgemill::test
