// Estimates how many vertices each one can reach in a few hops, with a HyperLogLog counter (Flajolet and others, 2007)
// at every vertex, as in HyperANF (Boldi, Rosa and Vigna, 2011).
#include <edgemill/vectors.h>

using namespace edgemill;

constexpr size_t kRegisters = 64;
constexpr double kBias = 0.709;  // The paper's constant for so many.
using Register = UInt<5>;
using Counter = Vector<Register, kRegisters>;

struct Totals {
  Fixed<8, 27> inverse;  // Of 2^-register.
  UInt<7> zeros;

  void Fields(FieldList& field) {
    field("inverse", inverse);
    field("zeros", zeros);
  }
};

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto hops = program.Parameter<UInt<32>>("hops", 2, {0, Infinity});
  auto size = graph.Property<Float32>("size");
  program.Output(size);
  // The low bits of a vertex's hash choose a register, which gets the place of the first one among the others.
  auto counter = graph.Property<Counter>("counter", [](Vertex v) {
    UInt<32> hash = Hash(WrappingAdd(Cast<UInt<32>>(v), 1));
    Register place = LeadingZeros(Slice<31, 6>(hash)) + 1;
    return Map([&](UInt<32> k) { return Select(k == (hash & 63), place, 0); }, ElementNumbers<kRegisters>());
  });

  Repeat(hops, [&] {
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto reached = MaxOf<Counter>();
      Foreach(GetOffset(v, OutEdges), [&](EdgeIndex j) { Reduce(counter[GetNeighbor(GetEdge(j))], reached); });
      UpdateVertex(counter[v], Max(counter[v], reached));
    });
  });

  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto add = [](Totals totals, Register value) {
      return Totals{totals.inverse + (Fixed<8, 27>(1) >> value), totals.zeros + Cast<UInt<7>>(value == 0)};
    };
    Totals totals = Fold(Totals(), add, counter[v]);
    Float32 raw = kBias * kRegisters * kRegisters / Cast<Float32>(totals.inverse);
    // While registers are still empty, their number tells more.
    Float32 by_zeros = kRegisters * (Log(Float32(kRegisters)) - Log(Cast<Float32>(totals.zeros)));
    UpdateVertex(size[v], Select(raw <= 2.5 * kRegisters && totals.zeros > 0, by_zeros, raw));
  });
}
