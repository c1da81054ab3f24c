#include "tools/generator/emit/source.h"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "ir/value_text.h"
#include "tools/generator/config.h"
#include "tools/generator/emit/print.h"

namespace edgemill::generator {
namespace {

constexpr std::string_view kArgMin = R"(template <typename T>
struct Offer {
  T key;
  VertexId at;

  void Fields(FieldList& field) {
    field("key", key);
    field("at", at);
  }
};

template <typename T>
Reduction<Offer<T>> ArgMinOf() {
  return ReductionOf<Offer<T>>({Infinity, NoVertex}, [](Offer<T> a, Offer<T> b) {
    return Select(a.key < b.key || (a.key == b.key && a.at < b.at), a, b);
  });
}

)";

std::string DslLiteral(Type type, Bits bits) {
  if (type == ir::kBool) return bits != 0 ? "true" : "false";
  if (type == ir::kVertex) return "NoVertex";
  if (bits == ir::Largest(type) && bits != 0) return "Infinity";
  if (bits == ir::Smallest(type) && bits != 0) return "-Infinity";
  if (type == ir::kFloat32) {
    const double value = ir::ToDouble(type, bits);
    return std::isnan(value) ? fmt::format("Reinterpret<Float32>(UInt<32>({:#x}))", bits) : fmt::format("{:#}", value);
  }
  const std::string_view suffix =
      type.kind == ir::Kind::kFixed ? "L" : (bits > INT64_MAX && !ir::IsSigned(type) ? "U" : "");
  return ir::FormatValue(type, bits).append(suffix);
}

std::vector<std::string> SpellDsl(const std::vector<Expr>& exprs);

std::string SpellOperation(const Expr& expr, const std::vector<std::string>& operands) {
  const Operation& operation = FindOperation(expr.name);
  std::string head(operation.spelling);
  if (std::isalpha(head.front()) == 0) {
    if (expr.type == ir::kBool && (head == "&" || head == "|")) head += head;
    if (expr.type == ir::kBool && head == "~") head = "!";
    return operands.size() == 1 ? fmt::format("({}{})", head, operands[0])
                                : fmt::format("({} {} {})", operands[0], head, operands[1]);
  }
  if (operation.shape == Shape::kCast || operation.shape == Shape::kReinterpret)
    head += "<" + ToString(expr.type) + ">";
  if (operation.shape == Shape::kSlice) head += fmt::format("<{}, {}>", expr.bits + expr.type.bits - 1, expr.bits);
  return fmt::format("{}({})", head, fmt::join(operands, ", "));
}

std::string SpellDsl(const Expr& expr) {
  const std::vector<std::string> operands = SpellDsl(expr.operands);
  switch (expr.form) {
    case Form::kConstant: return fmt::format("{}{{{}}}", ToString(expr.type), DslLiteral(expr.type, expr.bits));
    case Form::kNamed: return expr.name;
    case Form::kVertexCount: return "graph.VertexCount()";
    case Form::kEdgeCount: return "graph.EdgeCount()";
    case Form::kInDegree: return "InDegree(" + operands[0] + ")";
    case Form::kOutDegree: return "OutDegree(" + operands[0] + ")";
    case Form::kWeight: return "weights[e]";
    case Form::kListSize: return expr.name + ".Size()";
    case Form::kListContains: return expr.name + ".Contains(" + operands[0] + ")";
    case Form::kOperation: return SpellOperation(expr, operands);
    default: return expr.name + "[" + operands[0] + "]";
  }
}

std::vector<std::string> SpellDsl(const std::vector<Expr>& exprs) {
  std::vector<std::string> texts;
  for (const Expr& expr : exprs) texts.push_back(SpellDsl(expr));
  return texts;
}

std::string ReductionPattern(Reducer reducer) {
  const auto custom = [](std::string_view identity, std::string_view result) {
    return fmt::format("auto {{name}} = ReductionOf<{{type}}>({}, [](auto a, auto b) {{{{ return {}; }}}});", identity,
                       result);
  };
  if (reducer == Reducer::kXor) return custom("{{}}", "a ^ b");
  if (reducer == Reducer::kProduct) return custom("Cast<{type}>(UInt<1>(1))", "a * b");
  if (reducer == Reducer::kSaturatingSum) return custom("0", "SaturatingAdd(a, b)");
  return "auto {name} = " + NameOf(reducer) + "Of<{type}>();";
}

std::string RangePattern(const Statement& sweep) {
  const std::string range = sweep.values.empty() ? "ActiveVertex(graph)" : "ActiveVertex(graph, {values})";
  return sweep.hint == Hint::kNone ? range : NameOf(sweep.hint) + "(" + range + ")";
}

std::string DslPattern(const Statement& statement) {
  switch (statement.action) {
    case Action::kParameter: return "auto {name} = program.Parameter<{type}>(\"{name}\", {values});";
    case Action::kSource: return "auto {name} = program.Source(\"{name}\");";
    case Action::kList:
      return "auto {name} = program.List<{type}>(\"{name}\", {{{values}}}, " + std::to_string(kListCapacity) + ");";
    case Action::kProperty:
      return "auto {name} = graph.Property<{type}>(\"{name}\", [&](Vertex v) {{ return {values}; }});";
    case Action::kDistance:
      return "auto {name} = graph.Distance<{type}>(\"{name}\", [&](Vertex v) {{ return {values}; }});";
    case Action::kInput: return "auto {name} = graph.Input<{type}>(\"{name}\");  // Repeats {values}";
    case Action::kLet: return "const {type} {name} = {values};";
    case Action::kVariable: return "Variable<{type}> {name} = {type}({values});";
    case Action::kAssign: return "{name} = {values};";
    case Action::kReduction: return ReductionPattern(statement.reducer);
    case Action::kReduce:
      return statement.values.size() == 1 ? "Reduce({values}, {name});" : "Reduce({{{values}}}, {name});";
    case Action::kUpdate: return "UpdateVertex({name}[v], {values});";
    case Action::kIf:
      return statement.otherwise.empty() ? "If({values}, [&] {{\n{body}{indent}}});"
                                         : "If({values}, [&] {{\n{body}{indent}}}, [&] {{\n{otherwise}{indent}}});";
    case Action::kSweep:
      return "Foreach(" + RangePattern(statement) +
             ", [&](VertexIndex i) {{\n{indent}  Vertex v = "
             "GetVertex(i);\n{body}{indent}}});";
    case Action::kEdges:
      return "Foreach(GetOffset(v, " + NameOf(statement.direction) +
             "), [&](EdgeIndex j) {{\n{indent}  Edge e = GetEdge(j);\n{indent}  Vertex u = "
             "GetNeighbor(e);\n{body}{indent}}});";
    case Action::kRepeat: return "Repeat({values}, [&](UInt<32> {name}) {{\n{body}{indent}}});";
    case Action::kUntil:
      return "Bool {name}_met = RepeatUntil({first}, [&](UInt<32> {name}) -> Bool {{\n{body}{indent}  return "
             "{last};\n{indent}}});";
    case Action::kStable:
      return fmt::format("RepeatUntilStable({{{{{}}}}}, {}", fmt::join(statement.watched, ", "),
                         statement.values.empty() ? "" : "{values}, ") +
             "[&](UInt<32> {name}) {{\n{body}{indent}}});";
    case Action::kWarn: return "program.WarnIf({values}, \"{name}\");";
    case Action::kOutput: return "program.Output(\"{name}\", {values});";
    default: return "program.Output({name});";
  }
}

}  // namespace

std::string DslSource(const Case& test) {
  const Block program = Joined(test);
  const Dialect dialect{DslPattern, SpellDsl, [](Type type) { return ToString(type); }};
  const std::string body = Print(program, dialect, "  ");
  const std::string weights = fmt::format("  auto weights = graph.{}Weights<{}>();\n",
                                          test.negative_weights ? "" : "NonNegative", ToString(test.weight_type));
  return fmt::format(
      "#include <edgemill/dsl.h>\nusing namespace edgemill;\n\n{}void Describe(Program& program) {{\n"
      "  Graph graph = ReadGraph(program);\n{}{}}}\n",
      body.find("ArgMinOf") == std::string::npos ? "" : kArgMin, ReadsWeights(program) ? weights : "", body);
}

}  // namespace edgemill::generator
