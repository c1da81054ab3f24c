// What a program is given and what it gives back: the graph, properties, parameters and outputs.
#pragma once

#include <string>

#include "edgemill/dsl/fields.h"

namespace edgemill {

// An edge of the vertex being swept, from GetEdge.
struct Edge {};

// AllEdges are the in-edges and the out-edges, so a self-loop comes twice.
enum EdgeSet : uint8_t { InEdges, OutEdges, AllEdges };

// An edge that joins a common neighbour to one end of the edge being swept.
struct CommonEdge {
  bool is_of_neighbor = false;
};

// The values that a parameter takes, both ends included.
template <typename T>
struct Range {
  T least;
  T most;
};

// Drops a FailIf from runs whose user has set this parameter, and so asked for what it reports.
struct UnlessSet {
  std::string parameter;
};

namespace dsl {

class Recorder;

// A run of consecutive entries in one of the recorded program's lists.
struct Entries {
  uint32_t recording = 0;
  uint32_t first = 0;
  uint32_t count = 0;
};

enum class PropertyRole : uint8_t { kPlain, kDistance, kInput };

Entries DeclareProperty(const std::string& name, const Fields& shape, PropertyRole role,
                        const std::function<Values(Vertex)>& initial, Place place);
Values ReadProperty(const Entries& property, const Operand& vertex);

struct LocatedEdge {
  LocatedEdge(Edge, Place where = Place::current()) : place(where) {}
  LocatedEdge(CommonEdge edge, Place where = Place::current()) : common(edge), place(where) {}

  std::optional<CommonEdge> common;
  Place place;
};

Entries DeclareEdgeProperty(const std::string& name, const Fields& initial, EdgeSet edges, Place place);
Values ReadEdgeProperty(const Entries& property, const LocatedEdge& edge);

void DeclareWeights(ir::Type type, bool non_negative, Place place);
Handle ReadWeight(ir::Type type, const LocatedEdge& edge);

// With no defaults at all, a parameter is the busiest vertex. A capacity makes it a list.
Entries DeclareParameter(const std::string& name, ir::Type type, const std::optional<Values>& defaults,
                         std::optional<int> capacity, Place place);
void RestrictParameter(const Entries& parameter, const Value& least, const Value& most, Place place);
Handle ReadParameter(const Entries& parameter, Place place);
Handle ListSize(const Entries& list, Place place);
Handle ListEntry(const Entries& list, const Operand& index);
Handle ListContains(const Entries& list, const Operand& value);

void OutputProperty(const Entries& property, Place place);
void OutputValue(const std::string& name, const Fields& fields, Place place);

}  // namespace dsl

// A value at every vertex.
template <typename T>
class Property {
 public:
  explicit Property(dsl::Entries fields) : fields_(fields) {}

  // At any vertex, as it stood when the vertex loop began.
  const T operator[](const dsl::Operand& vertex) const { return dsl::Unflatten<T>(dsl::ReadProperty(fields_, vertex)); }
  template <typename Other>
    requires std::is_empty_v<Other>
  const T operator[](Other) const {
    static_assert(dsl::kNever<Other>,
                  "a property is read at a vertex; write property[GetVertex(i)] or property[GetNeighbor(e)]");
    return {};
  }

  explicit operator dsl::Entries() const { return fields_; }

 private:
  dsl::Entries fields_;
};

// A value on every edge, as the loops that go one way see them.
template <typename T>
class EdgeProperty {
 public:
  explicit EdgeProperty(dsl::Entries fields) : fields_(fields) {}

  // As it stood when the vertex loop began.
  const T operator[](dsl::LocatedEdge edge) const { return dsl::Unflatten<T>(dsl::ReadEdgeProperty(fields_, edge)); }

  explicit operator dsl::Entries() const { return fields_; }

 private:
  dsl::Entries fields_;
};

// The graph file's edge weights.
template <dsl::ScalarType T>
class Weights {
 public:
  Weights(bool non_negative, dsl::Place place) { dsl::DeclareWeights(T::kType, non_negative, place); }

  const T operator[](dsl::LocatedEdge edge) const { return T(dsl::ReadWeight(T::kType, edge)); }
};

// A parameter that holds several values.
template <dsl::ScalarType T>
class List {
 public:
  explicit List(dsl::Entries parameter) : parameter_(parameter) {}

  UInt<32> Size(dsl::Place place = dsl::Place::current()) const { return UInt<32>(dsl::ListSize(parameter_, place)); }
  // Zero bits past the end.
  const T operator[](const dsl::Operand& index) const { return T(dsl::ListEntry(parameter_, index)); }
  Bool Contains(const dsl::Operand& value) const { return Bool(dsl::ListContains(parameter_, value)); }

 private:
  dsl::Entries parameter_;
};

// The program being described. Only Edgemill makes one.
class Program {
 public:
  static constexpr int kListCapacity = 32;

  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // Set at run time, by --set NAME=VALUE.
  template <dsl::ScalarType T>
  T Parameter(const std::string& name, const std::type_identity_t<T>& default_value,
              dsl::Place place = dsl::Place::current()) {
    const auto parameter = dsl::DeclareParameter(name, T::kType, dsl::Values{default_value}, {}, place);
    return T(dsl::ReadParameter(parameter, place));
  }

  template <dsl::ScalarType T>
  T Parameter(const std::string& name, const std::type_identity_t<T>& default_value,
              const Range<std::type_identity_t<T>>& range, dsl::Place place = dsl::Place::current()) {
    const auto parameter = dsl::DeclareParameter(name, T::kType, dsl::Values{default_value}, {}, place);
    dsl::RestrictParameter(parameter, range.least, range.most, place);
    return T(dsl::ReadParameter(parameter, place));
  }

  template <dsl::ScalarType T>
  edgemill::List<T> List(const std::string& name, const std::vector<std::type_identity_t<T>>& defaults = {},
                         int capacity = kListCapacity, dsl::Place place = dsl::Place::current()) {
    const dsl::Values values(defaults.begin(), defaults.end());
    return edgemill::List<T>(dsl::DeclareParameter(name, T::kType, values, capacity, place));
  }

  template <dsl::ScalarType T>
  edgemill::List<T> List(const std::string& name, const std::vector<std::type_identity_t<T>>& defaults, int capacity,
                         const Range<std::type_identity_t<T>>& range, dsl::Place place = dsl::Place::current()) {
    const dsl::Values values(defaults.begin(), defaults.end());
    const auto parameter = dsl::DeclareParameter(name, T::kType, values, capacity, place);
    dsl::RestrictParameter(parameter, range.least, range.most, place);
    return edgemill::List<T>(parameter);
  }

  // A vertex parameter and a list of them. The default is the vertex with the most out-edges.
  Vertex Source(const std::string& name, dsl::Place place = dsl::Place::current());
  edgemill::List<Vertex> Sources(const std::string& name, int capacity = kListCapacity,
                                 dsl::Place place = dsl::Place::current());

  // Makes a property an output. If none is made one, all are.
  template <typename T>
  void Output(const Property<T>& property, dsl::Place place = dsl::Place::current()) {
    dsl::OutputProperty(dsl::Entries(property), place);
  }

  template <typename T>
  void Output(const EdgeProperty<T>& property, dsl::Place place = dsl::Place::current()) {
    dsl::OutputProperty(dsl::Entries(property), place);
  }

  // Reports a value, as it stands here, among the run's results.
  template <typename T>
  void Output(const std::string& name, const T& value, dsl::Place place = dsl::Place::current()) {
    dsl::Plain<T> copy = dsl::Convert<dsl::Plain<T>>(value, place);
    dsl::OutputValue(name, FieldList::Of(copy), place);
  }

  // Shows the message after the run, if the condition ever held here.
  void WarnIf(const dsl::Operand& condition, const std::string& message);
  // Fails the run with the message, which should give the cause and the remedy.
  void FailIf(const dsl::Operand& condition, const std::string& message, const std::optional<UnlessSet>& unless = {});

 private:
  friend class dsl::Recorder;
  Program() = default;
};

// The graph that the program will be run on.
class Graph {
 public:
  UInt<32> VertexCount(dsl::Place place = dsl::Place::current()) const;
  UInt<32> EdgeCount(dsl::Place place = dsl::Place::current()) const;

  // `initial` is a value, or a function from a Vertex to one.
  template <typename T, typename Initial = T>
  edgemill::Property<T> Property(const std::string& name, const Initial& initial = {},
                                 dsl::Place place = dsl::Place::current()) const {
    return Declare<T>(name, dsl::PropertyRole::kPlain, initial, place);
  }

  // It starts from a constant, and belongs to the edge loops over `edges`.
  template <typename T>
  edgemill::EdgeProperty<T> EdgeProperty(const std::string& name, std::type_identity_t<T> initial = {},
                                         EdgeSet edges = InEdges, dsl::Place place = dsl::Place::current()) const {
    return edgemill::EdgeProperty<T>(dsl::DeclareEdgeProperty(name, FieldList::Of(initial), edges, place));
  }

  // A property in which Infinity means unreached, and is written as "inf".
  template <typename T, typename Initial>
  edgemill::Property<T> Distance(const std::string& name, const Initial& initial,
                                 dsl::Place place = dsl::Place::current()) const {
    static_assert(dsl::ScalarType<T>, "a Distance holds one number; for a record, an Array or a Vector, use Property");
    return Declare<T>(name, dsl::PropertyRole::kDistance, initial, place);
  }

  // A property that starts from --input NAME=FILE, or else from a constant.
  template <typename T>
  edgemill::Property<T> Input(const std::string& name, const std::type_identity_t<T>& default_value = {},
                              dsl::Place place = dsl::Place::current()) const {
    return Declare<T>(name, dsl::PropertyRole::kInput, default_value, place);
  }

  // How often --set NAME=A,B,C lists each vertex. It takes any number of them, `all`, or `sample:COUNT`. The default is
  // the vertex with the most out-edges; a required set has none.
  edgemill::Property<UInt<16>> SourceSet(const std::string& name, dsl::Place place = dsl::Place::current()) const;
  edgemill::Property<UInt<16>> RequiredSourceSet(const std::string& name,
                                                 dsl::Place place = dsl::Place::current()) const;

  // Refuses a graph in which some edge has no reverse.
  void RequireUndirected(dsl::Place place = dsl::Place::current()) const;

  template <dsl::ScalarType T>
  edgemill::Weights<T> Weights(dsl::Place place = dsl::Place::current()) const {
    return {/*non_negative=*/false, place};
  }

  // Refuses a graph with a negative weight.
  template <dsl::ScalarType T>
  edgemill::Weights<T> NonNegativeWeights(dsl::Place place = dsl::Place::current()) const {
    return {/*non_negative=*/true, place};
  }

 private:
  friend Graph ReadGraph(Program&);
  Graph() = default;

  template <typename T, typename Initial>
  static edgemill::Property<T> Declare(const std::string& name, dsl::PropertyRole role, const Initial& initial,
                                       dsl::Place place) {
    const auto values_at = [&]([[maybe_unused]] Vertex vertex) {
      if constexpr (std::invocable<const Initial&, Vertex>) {
        return dsl::Flatten(dsl::Convert<T>(initial(vertex), place));
      } else {
        return dsl::Flatten(dsl::Convert<T>(initial, place));
      }
    };
    T shape;
    return edgemill::Property<T>(dsl::DeclareProperty(name, FieldList::Of(shape), role, values_at, place));
  }
};

inline Graph ReadGraph(Program&) { return {}; }

UInt<32> InDegree(const dsl::Operand& vertex);
UInt<32> OutDegree(const dsl::Operand& vertex);

}  // namespace edgemill
