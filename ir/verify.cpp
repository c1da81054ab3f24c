#include "ir/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "edgemill/support/error.h"
#include "ir/walk.h"
#include "support/overloaded.h"

namespace edgemill::ir {
namespace {

constexpr Type kCount = UIntType(32);

void Require(bool holds, std::string_view place, std::string_view rule) {
  if (!holds) throw InternalError(fmt::format("{}: {}", place, rule));
}

bool Fits(Type type, Bits bits) { return bits <= Mask(type.bits); }

std::string Place(std::string_view what, const SourceLine& where) {
  return where.line == 0 ? std::string(what) : fmt::format("{} at {}", what, ToString(where));
}

// Where an expression stands, which decides the leaves that it may read.
struct Scope {
  enum class Level : uint8_t { kScalar, kInitial, kVertex, kEdge, kCommon, kReducer };

  Level level = Level::kScalar;
  const Sweep* sweep = nullptr;      // For kVertex.
  const Reducer* reducer = nullptr;  // For kReducer.
  size_t property = 0;               // For kInitial.
  std::array<Direction, 3> edges{};  // For kEdge and kCommon, by Side.

  bool HasEdge() const { return level == Level::kEdge || level == Level::kCommon; }

  bool Allows(const Node& leaf) const {
    switch (leaf.op) {
      case Op::kParameter:
      case Op::kListSize:
      case Op::kVertexCount:
      case Op::kEdgeCount: return level != Level::kReducer;
      case Op::kVariable: return level != Level::kReducer && level != Level::kInitial;
      case Op::kOwnId: return level != Level::kReducer && level != Level::kScalar;
      case Op::kOwnProperty:
        return level == Level::kInitial ? leaf.index < property : level == Level::kVertex || HasEdge();
      case Op::kNeighborId:
      case Op::kNeighborProperty: return HasEdge();
      case Op::kWeight:
      case Op::kEdgeProperty: return HasEdge() && leaf.element < (level == Level::kCommon ? edges.size() : 1);
      case Op::kCommonId:
      case Op::kCommonProperty: return level == Level::kCommon;
      case Op::kReduced: return level == Level::kVertex && sweep != nullptr;
      case Op::kLeft:
      case Op::kRight: return level == Level::kReducer;
      default: return leaf.op == Op::kConstant;
    }
  }
};

class Verifier {
 public:
  explicit Verifier(const Program& program) : program_(program), expressions_(program.expressions) {}

  void Run() {
    for (const Parameter& parameter : program_.parameters) CheckParameter(parameter);
    for (const Variable& variable : program_.variables) CheckVariable(variable);
    for (size_t id = 0; id < program_.properties.size(); ++id) CheckProperty(id);
    for (const Matrix& matrix : program_.matrices) CheckMatrix(matrix);
    if (program_.weight) CheckType(program_.weight->type, Place("the weight", program_.weight->where));
    for (const Directive& directive : program_.directives) {
      Require(directive.value > 0 || directive.aspect >= Directive::Aspect::kInPlace,
              Place("the directive", directive.where), "its value must be at least 1");
    }
    for (const Loop* loop : Loops(program_)) {
      Require(counters_.insert(loop->counter).second, Place("the loop", loop->where), "another loop has its counter");
    }
    CheckBlock(program_.body, 0);
  }

 private:
  static void CheckType(Type type, const std::string& place) {
    Require(IsValid(type) && type != kFloat36, place, "a program cannot use the type " + ToString(type));
  }

  // Users tell these apart by name alone.
  void ClaimName(std::string_view group, const std::string& name, const std::string& place) {
    Require(!name.empty(), place, "it needs a name");
    Require(names_.emplace(group, name).second, place, fmt::format("another {} has this name", group));
  }

  void CheckParameter(const Parameter& parameter) {
    const std::string place = Place("parameter '" + parameter.name + "'", parameter.where);
    CheckType(parameter.type, place);
    ClaimName("parameter", parameter.name, place);
    Require(parameter.default_values.size() <= std::max(parameter.list_capacity, 1U), place, "too many default values");
    for (const Bits value : parameter.default_values)
      Require(Fits(parameter.type, value) && parameter.Allows(value), place, "a default is out of range");
    Require(!parameter.range || IsNumber(parameter.type), place, "only a number can have a range");
    Require(!parameter.IsSet() || (parameter.type == kVertex && parameter.default_values.empty()), place,
            "a set holds vertices, and lists none by default");
    Require(parameter.default_kind == Parameter::Default::kValues || parameter.type == kVertex, place,
            "only a vertex can default to the busiest vertex");
  }

  void CheckVariable(const Variable& variable) {
    const std::string place = Place("variable '" + variable.name + "'", variable.where);
    CheckType(variable.type, place);
    if (variable.is_output) ClaimName("output variable", variable.name, place);
    Require(variable.warning.empty() || variable.type == kBool, place, "only a Bool can carry a warning");
    Require(!variable.fails || !variable.warning.empty(), place, "a failure needs a message");
    if (variable.unless_set) At(program_.parameters, *variable.unless_set, "parameter", place);
  }

  void CheckMatrix(const Matrix& matrix) {
    const std::string place = Place("matrix '" + matrix.name + "'", matrix.where);
    CheckType(matrix.type, place);
    ClaimName("input", matrix.name, place);
    Require(std::min(matrix.rows, matrix.columns) > 0 && std::max(matrix.rows, matrix.columns) <= kMostElements, place,
            "it has too few or too many rows or columns");
    Require(matrix.default_values.empty() || matrix.default_values.size() == size_t{matrix.rows} * matrix.columns,
            place, "it needs a default for every entry, or for none");
  }

  void CheckProperty(size_t id) {
    const Property& property = program_.properties[id];
    const std::string place = Place("property '" + property.name + "'", property.where);
    CheckType(property.type, place);
    if (property.is_output) ClaimName("output property", property.name, place);
    Require(!property.is_distance || IsNumber(property.type), place, "a distance must be a number");
    if (!property.IsOnChip()) {
      const bool is_plain = property.source == Property::Source::kExpression;
      Require(HasInitial(property) && !property.listed_by && !property.is_distance &&
                  property.elements <= kMostElements &&
                  At(expressions_.Nodes(), Index(property.initial), "node", place).op == Op::kConstant &&
                  (!property.edges || (is_plain && property.elements == 0)),
              place, "an edge's property or a vector must be a plain one that starts from a constant");
      Require(!property.is_output || (is_plain && property.edges != Direction::kBoth), place, "it cannot be an output");
    }
    if (property.listed_by) {
      Require(At(program_.parameters, *property.listed_by, "parameter", place).IsSet() &&
                  property.source == Property::Source::kInput && property.type.kind == Kind::kUInt,
              place, "only an unsigned input can be listed, and only by a set");
    }
    if (!HasInitial(property)) return Require(property.type == kCount, place, "a degree must be a UInt<32>");
    CheckValue(property.initial, property.type, {.level = Scope::Level::kInitial, .property = id}, place);
    if (property.source != Property::Source::kInput) return;
    ClaimName("input", property.name, place);
    Require(expressions_[property.initial].op == Op::kConstant, place, "an input's default must be a constant");
  }

  Type TypeOf(NodeId id, const std::string& place) const {
    return At(expressions_.Nodes(), Index(id), "node", place).type;
  }

  template <typename Item>
  static const Item& At(const std::vector<Item>& items, uint64_t id, std::string_view what, const std::string& place) {
    Require(id < items.size(), place, fmt::format("there is no {} {}", what, id));
    return items[id];
  }

  // Of a property that is a scalar of these edges, or else of vertices.
  Type HeldType(uint64_t id, std::optional<Direction> edges, const std::string& place) const {
    const Property& property = At(program_.properties, id, "property", place);
    Require(property.edges == edges && property.elements == 0, place,
            fmt::format("property '{}' is not held there", property.name));
    return property.type;
  }

  Type DeclaredType(const Node& leaf, const Scope& scope, const std::string& place) const {
    switch (leaf.op) {
      case Op::kParameter: {
        const Parameter& parameter = At(program_.parameters, leaf.index, "parameter", place);
        Require(leaf.element < std::max(parameter.list_capacity, 1U), place, "it reads past a parameter's capacity");
        Require(!parameter.IsSet(), place, "it reads a set as a list");
        return parameter.type;
      }
      case Op::kListSize: {
        const Parameter& list = At(program_.parameters, leaf.index, "parameter", place);
        Require(list.list_capacity > 0 && !list.IsSet(), place, "it reads the size of a parameter that is not a list");
        return leaf.type;
      }
      case Op::kVariable: return At(program_.variables, leaf.index, "variable", place).type;
      case Op::kOwnProperty:
      case Op::kNeighborProperty:
      case Op::kCommonProperty: return HeldType(leaf.index, std::nullopt, place);
      case Op::kEdgeProperty: return HeldType(leaf.index, scope.edges.at(leaf.element), place);
      case Op::kWeight:
        Require(program_.weight.has_value(), place, "it reads a weight, but the program declares none");
        return program_.weight->type;
      case Op::kReduced: {
        const EdgeReduction& reduction = At(scope.sweep->edge_reductions, leaf.index, "edge reduction", place);
        return TypeOf(At(reduction.terms, leaf.element, "field", place), place);
      }
      case Op::kLeft:
      case Op::kRight: return TypeOf(At(scope.reducer->combine, leaf.index, "field", place), place);
      default: return leaf.type;
    }
  }

  void CheckValue(NodeId root, Type type, const Scope& scope, const std::string& place) const {
    const Type actual = TypeOf(root, place);
    Require(actual == type, place, fmt::format("node {} is {}, not {}", Index(root), ToString(actual), ToString(type)));
    for (const NodeId id : expressions_.Cone({&root, 1})) {
      const Node& node = expressions_[id];
      CheckType(node.type, place);
      if (Arity(node.op) > 0) continue;
      const std::string leaf = fmt::format("{}, node {} ({})", place, Index(id), Name(node.op));
      Require(scope.Allows(node), leaf, "this cannot be read here");
      const Type declared = DeclaredType(node, scope, leaf);
      Require(node.type == declared, leaf, "its type must be " + ToString(declared));
    }
  }

  void CheckReduction(const Reducer& reducer, const std::vector<NodeId>& terms, const Scope& scope,
                      const std::string& place) const {
    Require(!terms.empty() && reducer.combine.size() == terms.size() && reducer.identity.size() == terms.size(), place,
            "it needs a term, a function and an identity for each of one or more fields");
    for (size_t field = 0; field < terms.size(); ++field) {
      const Type type = TypeOf(terms[field], place);
      CheckValue(terms[field], type, scope, place);
      CheckValue(reducer.combine[field], type, {.level = Scope::Level::kReducer, .reducer = &reducer}, place);
      Require(Fits(type, reducer.identity[field]), place, "an identity is too wide");
    }
  }

  Type TargetType(VariableId variable, const std::string& place) const {
    Require(!counters_.contains(variable), place, "only its loop may set a counter");
    return At(program_.variables, variable, "variable", place).type;
  }

  void CheckSweep(const Sweep& sweep) const {
    const Scope vertex{.level = Scope::Level::kVertex, .sweep = &sweep};
    const Scope edge{.level = Scope::Level::kEdge, .edges = {sweep.direction}};
    for (const EdgeReduction& reduction : sweep.edge_reductions)
      CheckReduction(reduction.reducer, reduction.terms, edge, Place("the edge reduction", reduction.where));
    std::set<PropertyId> updated;
    const auto check = [&](const Update& update, std::optional<Direction> edges) {
      const std::string place = Place("the update", update.where);
      CheckValue(update.value, HeldType(update.property, edges, place), edges ? edge : vertex, place);
      Require(updated.insert(update.property).second, place, "its sweep updates this property twice");
    };
    for (const Update& update : sweep.updates) check(update, std::nullopt);
    for (const Update& update : sweep.edge_updates) check(update, sweep.direction);
    std::set<VariableId> written;
    for (const GlobalReduction& reduction : sweep.global_reductions) {
      const std::string place = Place("the global reduction", reduction.where);
      CheckReduction(reduction.reducer, reduction.terms, vertex, place);
      Require(reduction.targets.size() == reduction.terms.size(), place, "it needs a target for each field");
      for (size_t field = 0; field < reduction.terms.size(); ++field) {
        CheckValue(reduction.terms[field], TargetType(reduction.targets[field], place), vertex, place);
        Require(written.insert(reduction.targets[field]).second, place, "its sweep sets this variable twice");
      }
    }
    const std::string place = Place("the sweep", sweep.where);
    Require(sweep.fusion.range.empty() || sweep.fusion.range.size() == 2, place, "a range needs two ends");
    for (const NodeId end : sweep.fusion.range) CheckValue(end, kCount, {}, place);
  }

  void CheckErrand(const Errand& errand) const {
    const std::string place = Place("the errand", errand.where);
    const Scope vertex{.level = Scope::Level::kVertex};
    const Scope item = errand.edges ? Scope{.level = Scope::Level::kEdge, .edges = {*errand.edges}} : vertex;
    const auto over = [&](bool edges) {
      Require(errand.edges.has_value() == edges, place, "it has the wrong kind of item");
    };
    const auto gives = [&](const std::vector<NodeId>& values, std::optional<Direction> edges,
                           std::vector<Type> more = {}) {
      std::vector<Type> types, held;
      for (const NodeId value : values) types.push_back(TypeOf(value, place));
      types.insert(types.end(), more.begin(), more.end());
      for (const PropertyId target : errand.targets) held.push_back(HeldType(target, edges, place));
      Require(types == held, place, "its targets do not have the types of its results");
    };
    const auto element_type = [&](PropertyId id, NodeId element) {
      over(false);
      CheckValue(element, kCount, {}, place);
      Require(At(program_.properties, id, "property", place).elements != 0, place, "it needs a vector");
      return program_.properties[id].type;
    };
    const Overloaded check{
        [&](const Lookup& lookup) {
          CheckValue(lookup.at, kVertex, item, place);
          CheckValue(lookup.value, TypeOf(lookup.value, place), vertex, place);
          gives({lookup.value}, errand.edges);
        },
        [&](const Scatter& scatter) {
          CheckValue(scatter.at, kVertex, item, place);
          CheckReduction(scatter.reducer, scatter.terms, item, place);
          gives(scatter.terms, std::nullopt);
        },
        [&](const Tally& tally) {
          over(true);
          CheckValue(tally.term, TypeOf(tally.term, place), item, place);
          CheckValue(tally.counts, kBool, item, place);
          gives({tally.term}, std::nullopt, {kCount});
        },
        [&](const Intersection& intersection) {
          over(true);
          CheckValue(intersection.wanted, kBool, item, place);
          const Scope common{.level = Scope::Level::kCommon,
                             .edges = {*errand.edges, *errand.edges, intersection.theirs}};
          std::vector<NodeId> terms;
          for (const EdgeReduction& reduction : intersection.reductions) {
            CheckReduction(reduction.reducer, reduction.terms, common, place);
            terms.insert(terms.end(), reduction.terms.begin(), reduction.terms.end());
          }
          gives(terms, errand.edges);
        },
        [&](const Repeats&) {
          over(true);
          gives({}, errand.edges, {kBool});
        },
        [&](const LoadElement& load) { gives({}, std::nullopt, {element_type(load.vector, load.element)}); },
        [&](const StoreElement& store) {
          Require(errand.targets.size() == 1, place, "it needs one target");
          CheckValue(store.value, element_type(errand.targets[0], store.element), vertex, place);
          Require(program_.properties[errand.targets[0]].source != Property::Source::kInput, place,
                  "it writes an input");
        },
        [&](const FetchEntry& fetch) {
          over(false);
          gives({}, std::nullopt);
          CheckValue(fetch.entry, kCount, {}, place);
          Require(At(program_.matrices, fetch.matrix, "matrix", place).type == TargetType(fetch.variable, place), place,
                  "its variable does not have the matrix's type");
        }};
    std::visit(check, errand.kind);
  }

  void CheckLoop(const Loop& loop, int depth) const {
    const std::string place = Place("the loop", loop.where);
    Require(depth < kMaxLoopDepth + (loop.is_over_elements ? 2 : 0), place, "loops nest too deeply");
    Require(At(program_.variables, loop.counter, "variable", place).type == kCount, place,
            "its counter must be a UInt<32>");
    if (loop.count) CheckValue(*loop.count, kCount, {}, place);
    if (loop.until) CheckValue(*loop.until, kBool, {}, place);
    for (const PropertyId property : loop.stable) HeldType(property, std::nullopt, place);
    CheckBlock(loop.body, depth + 1);
  }

  void CheckBlock(const Block& block, int depth) const {
    for (const Statement& statement : block) {
      if (const auto* sweep = std::get_if<Sweep>(&statement.action)) CheckSweep(*sweep);
      if (const auto* errand = std::get_if<Errand>(&statement.action)) CheckErrand(*errand);
      if (const auto* loop = std::get_if<Loop>(&statement.action)) CheckLoop(*loop, depth);
      if (const auto* assign = std::get_if<Assign>(&statement.action)) {
        const std::string place = Place("the assignment", assign->where);
        CheckValue(assign->value, TargetType(assign->variable, place), {}, place);
      }
    }
  }

  const Program& program_;
  const Expressions& expressions_;
  std::set<VariableId> counters_;
  std::set<std::pair<std::string_view, std::string>> names_;
};

}  // namespace

bool IsValid(Type type) {
  if (type.bits < 1 || type.bits > 64) return false;
  if (type.kind == Kind::kFixed) return type.fraction >= 0 && type.fraction < type.bits;
  if (IsInteger(type)) return type.fraction == 0;
  return type == kBool || type == kFloat16 || type == kFloat32 || type == kFloat36 || type == kFloat64 ||
         type == kVertex;
}

void Verify(const Expressions& expressions) {
  for (size_t id = 0; id < expressions.Nodes().size(); ++id) {
    const Node& node = expressions.Nodes()[id];
    const std::string place = Place(fmt::format("node {} ({})", id, Name(node.op)), node.where);
    Require(IsValid(node.type), place, "there is no type " + ToString(node.type));
    Require(!node.checked || CanOverflow(node.op), place, "it cannot overflow, so it takes no check");
    std::string listed;
    for (const NodeId operand : node.Operands()) {
      Require(Index(operand) < id, place, "operands must come before their user");
      listed += (listed.empty() ? " from " : ", ") + ToString(expressions[operand].type);
    }
    const Typing types = expressions.TypingOf(node);
    Require(Info(node.op).takes(types.first) && Info(node.op).shape.suits(types), place,
            "it cannot give " + ToString(node.type) + listed);
  }
}

void Verify(const Program& program) {
  Verify(program.expressions);
  Verifier(program).Run();
}

}  // namespace edgemill::ir
