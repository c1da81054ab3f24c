// The independent reference: what docs/language.md says of each operation, in ordinary C++ arithmetic. It must include
// nothing of Edgemill's.
#pragma once

#include <math.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

namespace plain {

using Bits = uint64_t;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

enum Kind : uint8_t { kUnsigned, kSigned, kFloat };

struct Type {
  Kind kind;
  int8_t width;
  int8_t fraction;
};

struct Value {
  Type type;
  Bits bits;
};

inline Wide Power(int exponent) { return Wide{1} << exponent; }
inline Wide Highest(Type type) { return Power(type.width - (type.kind == kSigned)) - 1; }
inline Wide Lowest(Type type) { return type.kind == kSigned ? -Power(type.width - 1) : 0; }

inline Value FromBits(Type type, Bits bits) { return {type, bits & static_cast<Bits>(Power(type.width) - 1)}; }
inline Value Wrap(Type type, Wide number) { return FromBits(type, static_cast<Bits>(number)); }
inline Value Clamp(Type type, Wide number) {
  return Wrap(type, number > Highest(type) ? Highest(type) : number < Lowest(type) ? Lowest(type) : number);
}
inline Value Word(Bits number) { return FromBits({kUnsigned, 32, 0}, number); }
inline Value Truth(bool truth) { return {{kUnsigned, 1, 0}, truth}; }

// The nearest binary16, counted in steps of its last place. A carry out of the fraction raises the exponent.
inline Bits HalfBits(long double number) {
  const long double size = fabsl(number);
  const Bits sign = signbit(number) ? 0x8000 : 0;
  if (size >= 65520) return sign | 0x7c00;
  const int exponent = size < ldexpl(1, -14) ? -14 : ilogbl(size);
  return sign | (static_cast<Bits>(exponent + 14) * 1024 + static_cast<Bits>(nearbyintl(ldexpl(size, 10 - exponent))));
}

template <typename To, typename From>
To SameBits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline Value FromReal(Type type, long double number) {
  if (isnan(number)) return {type, type.width == 16 ? 0x7e00 : type.width == 32 ? 0x7fc00000 : Bits{0x7ff8} << 48};
  if (type.width == 16) return {type, HalfBits(number)};
  if (type.width == 32) return {type, SameBits<uint32_t>(static_cast<float>(number))};
  return {type, SameBits<Bits>(static_cast<double>(number))};
}

inline bool IsFloat(Value a) { return a.type.kind == kFloat; }
// A Fixed is its count of steps.
inline Wide Whole(Value a) { return a.bits > Highest(a.type) ? a.bits - Power(a.type.width) : a.bits; }
inline Bits Sign(Value a) { return Bits{1} << (a.type.width - 1); }

// A double has over twice the digits of the narrower floats, so rounding its results again does no harm.
inline double Real(Value a) {
  if (a.type.width == 64) return SameBits<double>(a.bits);
  if (a.type.width == 32) return SameBits<float>(static_cast<uint32_t>(a.bits));
  const auto exponent = static_cast<int>(a.bits >> 10 & 31);
  const auto fraction = static_cast<double>(a.bits & 1023);
  double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (a.bits & Sign(a)) != 0 ? -size : size;
}

inline Value Add(Value a, Value b) {
  return IsFloat(a) ? FromReal(a.type, Real(a) + Real(b)) : Wrap(a.type, Whole(a) + Whole(b));
}
inline Value Subtract(Value a, Value b) {
  return IsFloat(a) ? FromReal(a.type, Real(a) - Real(b)) : Wrap(a.type, Whole(a) - Whole(b));
}
inline Value SaturatingAdd(Value a, Value b) { return Clamp(a.type, Whole(a) + Whole(b)); }
inline Value SaturatingSubtract(Value a, Value b) { return Clamp(a.type, Whole(a) - Whole(b)); }

inline Value Multiply(Value a, Value b) {
  if (IsFloat(a)) return FromReal(a.type, Real(a) * Real(b));
  if (a.type.kind == kUnsigned) return FromBits(a.type, a.bits * b.bits);
  return Wrap(a.type, Whole(a) * Whole(b) >> a.type.fraction);
}

inline Value SaturatingMultiply(Value a, Value b) {
  Wide product = 0;
  if (__builtin_mul_overflow(Whole(a), Whole(b), &product)) product = Highest(a.type);
  return Clamp(a.type, product >> a.type.fraction);
}

inline Value Divide(Value a, Value b) {
  if (IsFloat(a)) return FromReal(a.type, Real(a) / Real(b));
  if (b.bits == 0) return Wrap(a.type, Whole(a) < 0 ? Lowest(a.type) : Highest(a.type));
  return Wrap(a.type, Whole(a) * Power(a.type.fraction) / Whole(b));
}

inline Value Remainder(Value a, Value b) { return b.bits == 0 ? a : Wrap(a.type, Whole(a) % Whole(b)); }
inline Value Negate(Value a) { return IsFloat(a) ? FromBits(a.type, a.bits ^ Sign(a)) : Wrap(a.type, -Whole(a)); }
inline Value Abs(Value a) { return (IsFloat(a) ? (a.bits & Sign(a)) != 0 : Whole(a) < 0) ? Negate(a) : a; }

inline Value Sqrt(Value a) {
  if (IsFloat(a)) return FromReal(a.type, sqrt(Real(a)));
  if (Whole(a) < 0) return Wrap(a.type, 0);
  const auto square = static_cast<UnsignedWide>(Whole(a)) << a.type.fraction;
  auto root = static_cast<UnsignedWide>(sqrtl(static_cast<long double>(square))) + 2;
  while (root * root > square) --root;
  return Wrap(a.type, static_cast<Wide>(root));
}

inline Value Equal(Value a, Value b) { return Truth(IsFloat(a) ? Real(a) == Real(b) : a.bits == b.bits); }
inline Value Unequal(Value a, Value b) { return Truth(IsFloat(a) ? Real(a) != Real(b) : a.bits != b.bits); }
inline Value Less(Value a, Value b) { return Truth(IsFloat(a) ? Real(a) < Real(b) : Whole(a) < Whole(b)); }
inline Value LessEqual(Value a, Value b) { return Truth(IsFloat(a) ? Real(a) <= Real(b) : Whole(a) <= Whole(b)); }
inline Value Greater(Value a, Value b) { return Less(b, a); }
inline Value GreaterEqual(Value a, Value b) { return LessEqual(b, a); }
inline Value Select(Value condition, Value a, Value b) { return condition.bits != 0 ? a : b; }

inline Value And(Value a, Value b) { return {a.type, a.bits & b.bits}; }
inline Value Or(Value a, Value b) { return {a.type, a.bits | b.bits}; }
inline Value Xor(Value a, Value b) { return {a.type, a.bits ^ b.bits}; }
inline Value Not(Value a) { return FromBits(a.type, ~a.bits); }
inline Value ShiftLeft(Value a, Value by) { return FromBits(a.type, by.bits < 64 ? a.bits << by.bits : 0); }
inline Value ShiftRight(Value a, Value by) { return Wrap(a.type, Whole(a) >> (by.bits < 64 ? by.bits : 64)); }

// Equal floats differ at most in the sign of zero.
inline bool HasNan(Value a, Value b) { return IsFloat(a) && (isnan(Real(a)) || isnan(Real(b))); }
inline Value Min(Value a, Value b) {
  return HasNan(a, b) ? FromReal(a.type, NAN) : Select(Equal(a, b), Or(a, b), Select(Less(a, b), a, b));
}
inline Value Max(Value a, Value b) {
  return HasNan(a, b) ? FromReal(a.type, NAN) : Select(Equal(a, b), And(a, b), Select(Less(a, b), b, a));
}

inline Wide Rescaled(Value a, Type to) {
  const int places = to.fraction - a.type.fraction;
  return places < 0 ? Whole(a) >> -places : Whole(a) * Power(places);
}

// A long double holds any 64-bit number exactly, so each of these rounds once.
inline Value SaturatingCast(Value a, Type to) {
  if (to.kind == kFloat) return FromReal(to, IsFloat(a) ? Real(a) : ldexpl(Whole(a), -a.type.fraction));
  if (!IsFloat(a)) return Clamp(to, Rescaled(a, to));
  if (isnan(Real(a))) return Wrap(to, 0);
  return Clamp(to, static_cast<Wide>(fmaxl(-1e30L, fminl(1e30L, ldexpl(Real(a), to.fraction)))));
}

inline Value Cast(Value a, Type to) {
  return IsFloat(a) || to.kind == kFloat ? SaturatingCast(a, to) : Wrap(to, Rescaled(a, to));
}
inline Value Reinterpret(Value a, Type to) { return {to, a.bits}; }
inline Value Concat(Value high, Value low, Type to) { return {to, high.bits << low.type.width | low.bits}; }
inline Value Slice(Value a, Type to, int lowest) { return FromBits(to, a.bits >> lowest); }
inline Value PopCount(Value a, Type to) { return FromBits(to, __builtin_popcountll(a.bits)); }

inline Value LeadingZeros(Value a, Type to) {
  int count = 0;
  while (count < a.type.width && (a.bits & Sign(a) >> count) == 0) ++count;
  return Wrap(to, count);
}

inline Value TrailingZeros(Value a, Type to) {
  int count = 0;
  while (count < a.type.width && (a.bits >> count & 1) == 0) ++count;
  return Wrap(to, count);
}

inline Value Hash(Value a) {
  uint32_t hash = 0;
  for (const Bits half : {a.bits >> 32, a.bits}) {
    hash ^= static_cast<uint32_t>(half);
    hash = (hash ^ hash >> 16) * 0x85ebca6b;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35;
    hash ^= hash >> 16;
  }
  return Word(hash);
}

struct Reduction : Value {
  Value (*combine)(Value, Value);
  Bits identity = bits;
  double sum_of_halves = 0;  // It is exact, and is rounded only to be read.

  void Take(Value term) {
    const bool adds_halves = combine == Add && IsFloat(term) && type.width == 16;
    bits = (adds_halves ? FromReal(type, sum_of_halves += Real(term)) : combine(*this, term)).bits;
  }
};

inline Value Largest(Type type) { return type.kind == kFloat ? FromReal(type, INFINITY) : Wrap(type, Highest(type)); }
inline Value Smallest(Type type) { return type.kind == kFloat ? FromReal(type, -INFINITY) : Wrap(type, Lowest(type)); }

inline Reduction SumOf(Type type) { return {{type, 0}, Add}; }
inline Reduction MinOf(Type type) { return {Largest(type), Min}; }
inline Reduction MaxOf(Type type) { return {Smallest(type), Max}; }
inline Reduction AndOf(Type type) { return {Wrap(type, -1), And}; }
inline Reduction OrOf(Type type) { return {{type, 0}, Or}; }
inline Reduction XorOf(Type type) { return {{type, 0}, Xor}; }
inline Reduction ProductOf(Type type) { return {{type, 1}, Multiply}; }
inline Reduction SaturatingSumOf(Type type) { return {{type, 0}, SaturatingAdd}; }

struct ArgMin {
  explicit ArgMin(Type type) : key(Largest(type)) {}

  void Take(Value other_key, Value other_at) {
    if (Whole(other_key) > Whole(key) || (other_key.bits == key.bits && other_at.bits > at.bits)) return;
    key = other_key;
    at = other_at;
  }

  Value key;
  Value at = Word(0xffffffff);
};

struct MostFrequent : Value {
  explicit MostFrequent(Type of) : Value(Largest(of)) {}

  // Floats go by sign and magnitude, so that -0 and each NaN has a place of its own.
  static Wide Rank(Value a) {
    if (!IsFloat(a)) return Whole(a);
    return (a.bits & Sign(a)) != 0 ? Wide{-1} - (a.bits ^ Sign(a)) : a.bits;
  }

  void Take(Value term) {
    terms.push_back(term.bits);
    Bits count = 0;
    for (const Bits other : terms) count += other == term.bits;
    if (count < frequency || (count == frequency && Rank(term) > Rank(*this))) return;
    bits = term.bits;
    frequency = count;
  }

  std::vector<Bits> terms;
  Bits frequency = 0;
};

using Vector = std::vector<Value>;

template <typename Element>
Vector Each(Bits count, const Element& element) {
  Vector vector;
  for (Bits k = 0; k < count; ++k) vector.push_back(element(k));
  return vector;
}

template <typename Step>
Value Fold(Value total, const Vector& vector, const Step& step) {
  for (const Value item : vector) total = step(total, item);
  return total;
}

inline Value Dot(const Vector& a, const Vector& b) {
  Value total{a[0].type, 0};
  for (Bits k = 0; k < a.size(); ++k) total = Add(total, Multiply(a[k], b[k]));
  return total;
}

struct Matrix {
  Vector Column(Bits column) const {
    return Each(entries.size() / columns, [&](Bits row) { return entries[row * columns + column]; });
  }

  Bits columns;
  Vector entries;
};

constexpr Bits kNoVertex = 0xffffffff;
enum EdgeSet : uint8_t { kInEdges, kOutEdges, kAllEdges };

struct Edge {
  Bits neighbor;
  Value weight;
  bool is_out;
  bool is_repeat = false;
  Value place{};  // Among all the graph's edges of its set.
};

struct Third {
  Value vertex;
  Edge from_vertex, from_neighbor;
};

struct Graph {
  struct Vertex {
    std::vector<Edge> edges[3];  // By EdgeSet.
  };

  // A vertex's edges go by neighbour, then in before out, then by weight.
  void Add(Bits v, const Edge& edge) {
    const auto precedes = [&](const Edge& other) {
      if (edge.neighbor != other.neighbor) return edge.neighbor < other.neighbor;
      return edge.is_out != other.is_out ? other.is_out : Real(edge.weight) < Real(other.weight);
    };
    for (const EdgeSet set : {edge.is_out ? kOutEdges : kInEdges, kAllEdges}) {
      std::vector<Edge>& edges = vertices[v].edges[set];
      auto next = edges.begin();
      while (next != edges.end() && !precedes(*next)) ++next;
      edges.insert(next, edge);
    }
  }

  void NumberEdges(EdgeSet set) {
    Bits place = 0;
    for (Vertex& vertex : vertices) {
      Bits previous = kNoVertex;
      for (Edge& edge : vertex.edges[set]) {
        edge.place = Word(place++);
        edge.is_repeat = edge.neighbor == previous;
        previous = edge.neighbor;
      }
    }
  }

  const std::vector<Edge>& Edges(Value v, EdgeSet set) const {
    return (v.bits == kNoVertex ? none : vertices[v.bits]).edges[set];
  }
  Bits Places(EdgeSet set) const { return set == kAllEdges ? 2 * edge_count : edge_count; }

  std::vector<Third> Common(Value v, EdgeSet ours, Value u, EdgeSet theirs) const {
    std::vector<Third> thirds;
    for (const Edge& near : Edges(v, ours)) {
      if (near.is_repeat || near.neighbor == v.bits || near.neighbor == u.bits) continue;
      for (const Edge& far : Edges(u, theirs)) {
        if (!far.is_repeat && far.neighbor == near.neighbor) thirds.push_back({Word(near.neighbor), near, far});
      }
    }
    return thirds;
  }

  Value Busiest() const {
    Value best = Word(0);
    for (Bits v = 0; v < vertices.size(); ++v) {
      if (Edges(Word(v), kOutEdges).size() > Edges(best, kOutEdges).size()) best = Word(v);
    }
    return best;
  }

  std::vector<Vertex> vertices;
  Bits edge_count = 0;
  Vertex none{};
};

// Of vertices, or of edges by their places.
struct Property {
  Value At(Value v) const { return now[v.bits]; }
  Value LookUp(Value v, Value absent) const { return v.bits == kNoVertex ? absent : At(v); }
  void Update(Value v, Value value) { next[v.bits] = value; }
  void Send(Value v, Value term, const Reduction& function) {
    if (v.bits == kNoVertex) return;
    arrivals.resize(now.size(), function);
    arrivals[v.bits].Take(term);
  }
  void Append(Value value) {
    now.push_back(value);
    next.push_back(value);
  }
  void Fill(Value value, Bits count) { now = next = Vector(count, value); }
  void Repeat(std::initializer_list<Value> pattern, const Graph& graph, Bits element = 0) {
    const Bits count = graph.vertices.size();
    for (Bits v = 0; v < count; ++v) Append(pattern.begin()[(element * count + v) % pattern.size()]);
  }

  Vector now, next;
  std::vector<Reduction> arrivals;
  Bits changes = 0;
};

// The terms sent to a vertex are reduced first, and change nothing if they come to the identity.
inline void Commit(Property& property) {
  for (Bits v = 0; v < property.arrivals.size(); ++v) {
    Reduction& total = property.arrivals[v];
    if (total.bits == total.identity) continue;
    total.Take(property.next[v]);
    property.next[v].bits = total.bits;
  }
  property.arrivals.clear();
  for (Bits v = 0; v < property.now.size(); ++v) property.changes += property.now[v].bits != property.next[v].bits;
  property.now = property.next;
}

inline void Commit(std::vector<Property>& elements) {
  for (Property& element : elements) Commit(element);
}

struct List {
  Value At(Value index) const { return index.bits < entries.size() ? entries[index.bits] : Value{type, 0}; }
  Value Contains(Value wanted) const {
    Value found = Truth(false);
    for (const Value entry : entries) found = Or(found, Equal(entry, wanted));
    return found;
  }

  Type type;
  std::vector<Value> entries;
};

inline void Report(const char* name, Value value) { std::printf("%s 1 %lu\n", name, value.bits); }
inline void Report(const char* name, const Property& property) {
  std::printf("%s %zu", name, property.now.size());
  for (const Value value : property.now) std::printf(" %lu", value.bits);
  std::printf("\n");
}
inline void Report(const char* name, const std::vector<Property>& elements) {
  Property all;
  for (const Property& element : elements) all.now.insert(all.now.end(), element.now.begin(), element.now.end());
  Report(name, all);
}

// Each run is a program's number and a graph's vertex and edge counts, then the edges.
inline int RunAll(const char* path, std::initializer_list<void (*)(const Graph&)> programs) {
  std::FILE* runs = std::fopen(path, "r");
  for (Bits program = 0, vertices = 0, edges = 0; std::fscanf(runs, "%lu %lu %lu", &program, &vertices, &edges) == 3;) {
    Graph graph{std::vector<Graph::Vertex>(vertices), edges};
    for (Bits source = 0, target = 0; edges > 0; --edges) {
      double number = 0;
      if (std::fscanf(runs, "%lu %lu %lf", &source, &target, &number) != 3) return 1;
      const Value weight = FromReal({kFloat, 64, 0}, number);
      graph.Add(source, {target, weight, true});
      graph.Add(target, {source, weight, false});
    }
    for (const EdgeSet set : {kInEdges, kOutEdges, kAllEdges}) graph.NumberEdges(set);
    programs.begin()[program](graph);
  }
  return std::fclose(runs);
}

}  // namespace plain
