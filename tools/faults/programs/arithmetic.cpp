// Feeds every arithmetic unit with awkward operands, and keeps each result, so that one wrong bit is a mismatch.
#include <edgemill/short.h>

using namespace edgemill;

// Random bits seldom make a zero, an overflow, a subnormal or a tie, so most exponents are extreme or near 1, and half
// of the fractions are short or zero.
static Float32 AwkwardFloat(UInt<32> bits) {
  UInt<32> dice = Hash(bits);
  UInt<8> exponent = Select(Slice<1, 0>(dice) == 0, Slice<30, 23>(bits), Cast<UInt<8>>(Slice<26, 23>(bits)) | 112);
  exponent = Select(Slice<4, 2>(dice) == 0, 0, Select(Slice<5, 2>(dice) == 1, 255, exponent));
  exponent = Select(Slice<4, 2>(dice) == 2, 254, exponent);
  UInt<23> kept = Select(Slice<6, 6>(dice) == 0, 0x7fffff, WrappingShiftLeft(UInt<23>(0x7fffff), Slice<12, 7>(dice)));
  return Reinterpret<Float32>(Concat(Slice<31, 31>(bits), Concat(exponent, Slice<22, 0>(bits) & kept)));
}

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto salt = program.Parameter<UInt<32>>("salt", 0x9e3779b9);
  auto sum = graph.Property<UInt<32>>("sum");
  auto product = graph.Property<UInt<32>>("product");
  auto quotient = graph.Property<UInt<32>>("quotient");
  auto root = graph.Property<UInt<32>>("root");
  auto widened = graph.Property<UInt<64>>("widened");
  auto narrowed = graph.Property<UInt<32>>("narrowed");
  auto converted = graph.Property<Float32>("converted");
  auto integers = graph.Property<UInt<12>>("integers");
  // With these, a vertex's state takes more than a beat of memory.
  for (const char* name : {"first", "second", "third", "fourth"})
    graph.Property<UInt<64>>(name, [&](Vertex v) { return Concat(v, salt); });

  Each(graph, [&](Vertex v) {
    UInt<32> x = Hash(v) ^ salt;
    UInt<32> y = Hash(x);
    Float32 a = AwkwardFloat(x);
    Float32 b = Select(Slice<3, 0>(y) == 0, -a, AwkwardFloat(y));
    // As integers, the floats may overflow and must agree bit for bit.
    UpdateVertex(sum[v], Reinterpret<UInt<32>>(a + b));
    UpdateVertex(product[v], Reinterpret<UInt<32>>(a * b));
    UpdateVertex(quotient[v], Reinterpret<UInt<32>>(a / b));
    UpdateVertex(root[v], Reinterpret<UInt<32>>(Sqrt(a)));
    UpdateVertex(widened[v], Reinterpret<UInt<64>>(Cast<Float64>(a)));
    UpdateVertex(narrowed[v], Reinterpret<UInt<32>>(Cast<Float32>(Reinterpret<Float64>(Concat(a, y)))));
    UpdateVertex(converted[v], Cast<Float32>(Reinterpret<Int<64>>(Concat(x, y)) >> Slice<5, 0>(y)));
    UpdateVertex(integers[v], WrappingMultiply(Sqrt(Slice<11, 0>(x)), Slice<31, 20>(y)) ^
                                  (Slice<23, 12>(x) % (Slice<11, 0>(y) >> Slice<15, 12>(y))));
  });
}
