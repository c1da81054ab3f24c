#include <doctest/doctest.h>

#include <random>

#include "ir/program_json.h"
#include "ir/verify.h"
#include "ir/walk.h"
#include "tests/common/fixtures.h"
#include "tests/ir/random_program.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

using ir::Op;

// One loop around one sweep, with a reduction of each kind.
ir::Program Small() {
  return RecordOnGraph([](Program& program, Graph& graph) {
    auto x = graph.Property<Float32>("x", program.Parameter<Float32>("start", 0.5));  // @x
    RepeatUntil([&] {                                                                 // @loop
      auto total = SumOf<Float32>();                                                  // @total
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        UpdateVertex(x[v], SumOverNeighbors<Float32>(v, [&](Vertex u) { return x[u]; }));  // @update
        Reduce(x[v], total);
      });
      return total > 9;
    });
  });
}

std::string Broken(const std::function<void(ir::Program&, ir::Loop&, ir::Sweep&)>& damage) {
  ir::Program program = Small();
  auto& loop = std::get<ir::Loop>(program.body.back().action);
  damage(program, loop, std::get<ir::Sweep>(loop.body[0].action));
  return ErrorFrom<InternalError>([&] { ir::Verify(program); });
}

#define BROKEN(damage)                                                                                             \
  Broken([]([[maybe_unused]] ir::Program& p, [[maybe_unused]] ir::Loop& loop, [[maybe_unused]] ir::Sweep& sweep) { \
    damage;                                                                                                        \
  })

TEST_CASE("the verifier refuses each kind of fault") {
  const std::string reduction = "the edge reduction at " + PlaceOf(SourceRoot() / "tests/ir/support.h", "SumOf<T>()");
  CHECK(BROKEN() == "no error");
  CheckMessage(BROKEN(sweep.updates.push_back(sweep.updates[0])),
               "the update at @update: its sweep updates this property twice");
  CheckMessage(BROKEN(sweep.updates[0].value = sweep.edge_reductions[0].terms[0]),
               "the update at @update, node 1 (neighbor_property): this cannot be read here");
  CheckMessage(BROKEN(sweep.edge_reductions[0].terms[0] = sweep.updates[0].value),
               reduction + ", node 2 (reduced): this cannot be read here");
  CheckMessage(BROKEN(p.properties[0].initial = sweep.global_reductions[0].terms[0]),
               "property 'x' at @x, node 3 (own_property): this cannot be read here");
  CheckMessage(BROKEN(sweep.edge_reductions[0].reducer.combine[0] = p.properties[0].initial),
               reduction + ", node 0 (parameter): this cannot be read here");
  CheckMessage(BROKEN(sweep.edge_reductions.clear()),
               "the update at @update, node 2 (reduced): there is no edge reduction 0");
  CheckMessage(BROKEN(sweep.edge_reductions[0].reducer.identity.clear()),
               reduction + ": it needs a term, a function and an identity for each of one or more fields");
  CheckMessage(BROKEN(sweep.updates[0].property = 7), "the update at @update: there is no property 7");
  CheckMessage(BROKEN(sweep.global_reductions[0].targets[0] = loop.counter),
               "the global reduction at @total: only its loop may set a counter");
  CheckMessage(BROKEN(loop.count = loop.until), "the loop at @loop: node 10 is Bool, not UInt<32>");
  CheckMessage(BROKEN(loop.until = ir::NodeId{999}), "the loop at @loop: there is no node 999");
  CheckMessage(BROKEN(p.body.push_back(p.body.back())), "the loop at @loop: another loop has its counter");
  CheckMessage(BROKEN(p.parameters[0].type = ir::UIntType(32)),
               "property 'x' at @x, node 0 (parameter): its type must be UInt<32>");
  CheckMessage(BROKEN(sweep.edge_reductions[0].terms[0] = p.expressions.Leaf(Op::kWeight, ir::kFloat32)),
               reduction + ", node 11 (weight): it reads a weight, but the program declares none");
  CheckMessage(BROKEN(p.expressions.Apply(Op::kXor, ir::kFloat32, {p.properties[0].initial, p.properties[0].initial})),
               "node 11 (xor): it cannot give Float32 from Float32, Float32");
  CheckMessage(BROKEN(p.expressions.Apply(Op::kNot, ir::kBool, {ir::NodeId{999}})),
               "node 11 (not): operands must come before their user");
  CheckMessage(BROKEN(p.expressions.Constant(ir::kBool, 2)), "node 11 (constant): it cannot give Bool");
}

TEST_CASE("a loop is float-decided only if a reordered rounding reaches its condition") {
  const ir::Program summed = Small();
  CHECK(ir::FloatDecidedLoops(summed) == std::vector{ir::Loops(summed)[0]->counter});
  CHECK(ir::IsFloatSum(summed.expressions, ir::Sweeps(summed)[0]->edge_reductions[0].reducer));
  const ir::Program least = RecordOnGraph([](Program&, Graph& graph) {
    auto x = graph.Property<Float32>("x", 1);
    auto other = graph.Property<Float32>("other");
    RepeatUntilStable(x, [&] {
      EachVertex(ActiveVertex(graph), [&](Vertex v) {
        auto nearest = MinOf<Float32>();
        EachNeighbor(v, [&](Vertex u) { Reduce(x[u] + 1, nearest); });
        UpdateVertex(x[v], nearest);
        UpdateVertex(other[v], SumOverNeighbors<Float32>(v, [&](Vertex u) { return x[u]; }));
      });
    });
  });
  CHECK(ir::FloatDecidedLoops(least).empty());
}

TEST_CASE("saved programs read back the same") {
  const graphs::Graph graph = RandomGraph(9, 20);
  for (uint64_t seed = 0; seed < 40; ++seed) {
    INFO(seed);
    const ir::Program program = RandomProgram(seed);
    const std::string text = ir::ProgramToJson(program);
    const ir::Program read = ir::ProgramFromJson(text, "p.json");
    REQUIRE(ir::ProgramToJson(read) == text);
    REQUIRE(SameResults(RunReference(read, graph).results, RunReference(program, graph).results));
  }
  const std::string text = ir::ProgramToJson(Small());
  const std::string dataflow = R"({"format": "edgemill-dataflow", "version": 1, "program": )" + text + "}";
  CHECK(ir::ProgramToJson(ir::ProgramFromJson(dataflow, "d.json")) == text);
}

std::string ReadError(const std::string& text) {
  return ErrorFrom([&] { ir::ProgramFromJson(text, "p.json"); });
}

std::string EditedError(const std::string& from, const std::string& to) {
  std::string text = ir::ProgramToJson(Small());
  return ReadError(text.replace(text.find(from), from.size(), to));
}

TEST_CASE("a bad saved program names the place") {
  CheckMessage(ReadError("{\n\"format\": }"), "p.json: not valid JSON: parse error at line 2, column 11: …");
  CheckMessage(ReadError("[1]"), "p.json: expected an object");
  CheckMessage(ReadError("{}"),
               "p.json: expected \"format\": \"edgemill-program\", as in the IR that `edgemill compile` saves");
  CheckMessage(ReadError(std::string(100000, '[')), "p.json: the JSON nests too deeply");
  CheckMessage(EditedError("\"version\": 3", "\"version\": 4"),
               "p.json: this is version 4 of edgemill-program, and this Edgemill reads up to 3; upgrade Edgemill");
  CheckMessage(EditedError("\"in\"", "\"up\""),
               "p.json: body[0].body[0].direction: \"up\" is unknown; expected one of in, out, both");
  CheckMessage(EditedError("\"until\"", "\"untill\""),
               "p.json: body[0]: \"untill\" is unknown; expected one of statement, counter, over_elements, count, "
               "until, stable, body, where");
  CheckMessage(EditedError("\"Float32\"", "\"UInt<65>\""),
               "p.json: parameters[0].type: expected Bool, UInt<N>, Int<N>, Fixed<I,F>, Float16, Float32, Float64 or "
               "VertexId, of at most 64 bits");
  CheckMessage(EditedError("\"property\": 0", "\"property\": -1"),
               "p.json: body[0].body[0].updates[0].property: expected a whole number from 0 to 4294967295");
  CheckMessage(EditedError("\"property\": 0", "\"property\": 5"),
               "p.json: the update at @update: there is no property 5; correct the file, or save the program again");
}

TEST_CASE("a damaged saved program is refused, or runs") {
  const graphs::Graph graph = RandomGraph(5, 9);
  const std::string text = ir::ProgramToJson(Small());
  std::mt19937_64 random(1);
  int refused = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string damaged = text;
    const size_t place = damaged.find_first_of("0123456789", random() % damaged.size());
    if (place == std::string::npos) continue;
    damaged.replace(place, 1,
                    std::array{"0", "1", "2", "3", "5", "7", "99", "4294967295", "null", "[]"}[random() % 10]);
    refused += ErrorFrom([&] { RunReference(ir::ProgramFromJson(damaged, "p.json"), graph); }) != "no error";
  }
  CHECK(refused > 300);
}

}  // namespace
}  // namespace edgemill::test
