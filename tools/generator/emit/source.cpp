#include "tools/generator/emit/source.h"

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <utility>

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
  if (IsFloat(type)) {
    const double value = ir::ToDouble(type, bits);
    return std::isnan(value) ? fmt::format("Reinterpret<{}>(UInt<{}>({:#x}))", ToString(type), type.bits, bits)
                             : fmt::format("{:#}", value);
  }
  const std::string_view suffix =
      type.kind == ir::Kind::kFixed ? "L" : (bits > INT64_MAX && !ir::IsSigned(type) ? "U" : "");
  return ir::FormatValue(type, bits).append(suffix);
}

std::vector<std::string> SpellDsl(const std::vector<Expr>& exprs);

// What follows a record's value to give this field of it. Nothing, for a scalar.
std::string Member(const std::string& name) {
  if (!IsField(name)) return "";
  return IsOfArray(name) ? "[" + FieldOf(name) + "]" : "." + FieldOf(name);
}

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

std::string SpellForm(const Expr& expr, const std::vector<std::string>& operands) {
  const auto edge = [&] { return "[" + NameOf(static_cast<Side>(expr.bits)) + "]"; };
  const auto vector = [&](size_t operand, Bits length) {
    return fmt::format("Vector<{}, {}>({})", ToString(expr.operands[operand].type), length, operands[operand]);
  };
  switch (expr.form) {
    case Form::kConstant: return fmt::format("{}{{{}}}", ToString(expr.type), DslLiteral(expr.type, expr.bits));
    case Form::kNamed: return RecordOf(expr.name) + Member(expr.name);
    case Form::kVertexCount: return "graph.VertexCount()";
    case Form::kEdgeCount: return "graph.EdgeCount()";
    case Form::kInDegree: return "InDegree(" + operands[0] + ")";
    case Form::kOutDegree: return "OutDegree(" + operands[0] + ")";
    case Form::kWeight: return "weights" + edge();
    case Form::kEdgeProperty: return expr.name + edge();
    case Form::kIsRepeat: return "IsRepeat(e)";
    case Form::kFrequency: return "Frequency(" + expr.name + ")";
    case Form::kElementNumber: return fmt::format("ElementNumbers<{}>()", expr.elements);
    case Form::kMatrixRow: return expr.name + ".Row()";
    case Form::kProduct: return fmt::format("({} * {})", vector(0, expr.bits), expr.name);
    case Form::kElement: return fmt::format("{}[{}]", vector(0, expr.elements), expr.bits);
    case Form::kDot: return fmt::format("Dot({}, {})", vector(0, expr.elements), vector(1, expr.elements));
    case Form::kFold:
      return fmt::format("Fold({1}({2}), [&](auto {0}_total, auto {0}_item) {{ return {3}; }}, {4})", expr.name,
                         ToString(expr.type), operands[0], operands[2], vector(1, expr.elements));
    case Form::kListSize: return expr.name + ".Size()";
    case Form::kListContains: return expr.name + ".Contains(" + operands[0] + ")";
    case Form::kOperation: return SpellOperation(expr, operands);
    case Form::kArrayEntry:
      return fmt::format("Array<{}, {}>{{{}}}[{}]", ToString(expr.type), operands.size() - 1,
                         fmt::join(operands.begin() + 1, operands.end(), ", "), operands[0]);
    default: return RecordOf(expr.name) + "[" + operands[0] + "]" + Member(expr.name);
  }
}

// Whether the language has this for vectors, so that it needs no Map.
bool TakesVectors(const Expr& expr) {
  static const std::set<std::string> kElementwise{"Add", "Subtract", "Multiply", "Divide", "Min", "Max"};
  if (expr.name != "Select") return expr.elements != 0 || kElementwise.contains(expr.name);
  return Length(expr.operands[0]) == 0 && Length(expr.operands[1]) != 0;
}

std::string SpellDsl(const Expr& expr) {
  std::vector<std::string> operands = SpellDsl(expr.operands);
  if (Length(expr) == 0 || TakesVectors(expr)) return SpellForm(expr, operands);
  std::vector<std::string> parameters;
  std::vector<std::string> vectors;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (Length(expr.operands[i]) == 0) continue;
    vectors.push_back(std::exchange(operands[i], fmt::format("a{}", i)));
    parameters.push_back("auto " + operands[i]);
  }
  return fmt::format("Map([&]({}) {{ return {}; }}, {})", fmt::join(parameters, ", "), SpellForm(expr, operands),
                     fmt::join(vectors, ", "));
}

std::vector<std::string> SpellDsl(const std::vector<Expr>& exprs) {
  std::vector<std::string> texts;
  for (const Expr& expr : exprs) texts.push_back(SpellDsl(expr));
  return texts;
}

std::string ReductionPattern(Reducer reducer) {
  const auto custom = [](std::string_view identity, std::string_view result) {
    return fmt::format("ReductionOf<{{type}}>({}, [](auto a, auto b) {{{{ return {}; }}}})", identity, result);
  };
  if (reducer == Reducer::kXor) return custom("{{}}", "a ^ b");
  if (reducer == Reducer::kProduct) return custom("Cast<{type}>(UInt<1>(1))", "a * b");
  if (reducer == Reducer::kSaturatingSum) return custom("0", "SaturatingAdd(a, b)");
  return NameOf(reducer) + "Of<{type}>()";
}

std::string RangePattern(const Statement& sweep) {
  constexpr std::array kRanges{"ActiveVertex(graph)", "ActiveVertex(graph, [&](Vertex v) {{ return {values}; }})",
                               "ActiveVertex(graph, {values})"};
  const std::string range = kRanges.at(sweep.values.size());
  return sweep.hint == Hint::kNone ? range : NameOf(sweep.hint) + "(" + range + ")";
}

std::string MatrixPattern(const Statement& matrix) {
  return fmt::format("Matrix<{}, {}, {}>", ToString(matrix.type), matrix.values.size() / matrix.elements,
                     matrix.elements) +
         " {name}(program, \"{name}\", [](size_t, size_t) {{ return 0.0; }});  // Given {values}";
}

std::string RecordType(const Statement& whole) {
  const Statement& first = whole.body.front();
  if (IsOfArray(first.name))
    return fmt::format("using {}_type = Array<{}, {}>;", whole.name, ToString(first.type), whole.body.size());
  std::string members, listing;
  for (const Statement& field : whole.body) {
    members += fmt::format("{} {}; ", ToString(field.type), FieldOf(field.name));
    listing += fmt::format("field(\"{0}\", {0}); ", FieldOf(field.name));
  }
  return fmt::format("struct {}_type {{ {}void Fields(FieldList& field) {{ {}}} }};", whole.name, members, listing);
}

std::string RecordStatement(const Statement& whole) {
  std::vector<Expr> values;
  for (const Statement& field : whole.body) std::ranges::copy(field.values, std::back_inserter(values));
  const std::string value = fmt::format("{}_type{{{}}}", whole.name, fmt::join(SpellDsl(values), ", "));
  const Statement& first = whole.body.front();
  switch (first.action) {
    case Action::kProperty:
      return fmt::format("{0} auto {1} = graph.Property<{1}_type>(\"{1}\", [&](Vertex v) {{ return {2}; }});",
                         RecordType(whole), whole.name, value);
    case Action::kReduction:
      return fmt::format("{0} auto {1} = {2}Of<{1}_type>();", RecordType(whole), whole.name, NameOf(first.reducer));
    case Action::kReduce: return fmt::format("Reduce({}, {});", value, whole.name);
    case Action::kUpdate: return fmt::format("UpdateVertex({}[v], {});", whole.name, value);
    default: return fmt::format("program.Output({});", whole.name);
  }
}

std::string AsPattern(const std::string& text) {
  std::string pattern;
  for (const char letter : text) pattern.append(letter == '{' || letter == '}' ? 2 : 1, letter);
  return pattern;
}

std::string ScalarPattern(const Statement& statement) {
  switch (statement.action) {
    case Action::kParameter: return "auto {name} = program.Parameter<{type}>(\"{name}\", {values});";
    case Action::kSource: return "auto {name} = program.Source(\"{name}\");";
    case Action::kList:
      return "auto {name} = program.List<{type}>(\"{name}\", {{{values}}}, " + std::to_string(kListCapacity) + ");";
    case Action::kProperty:
      return "auto {name} = graph.Property<{type}>(\"{name}\", [&](Vertex v) {{ return {values}; }});";
    case Action::kDistance:
      return "auto {name} = graph.Distance<{type}>(\"{name}\", [&](Vertex v) {{ return {values}; }});";
    case Action::kEdgeProperty:
      return "auto {name} = graph.EdgeProperty<{type}>(\"{name}\", {values}, " + NameOf(statement.direction) + ");";
    case Action::kMatrix: return MatrixPattern(statement);
    case Action::kInput: return "auto {name} = graph.Input<{type}>(\"{name}\");  // Repeats {values}";
    case Action::kLet: return "const {type} {name} = {values};";
    case Action::kVariable: return "Variable<{type}> {name} = {type}({values});";
    case Action::kAssign: return "{name} = {values};";
    case Action::kReduction: return "auto {name} = " + ReductionPattern(statement.reducer) + ";";
    case Action::kReduceInto: return "ReduceInto({name}, {values}, " + ReductionPattern(statement.reducer) + ");";
    case Action::kReduce:
      return statement.values.size() == 1 ? "Reduce({values}, {name});" : "Reduce({{{values}}}, {name});";
    case Action::kUpdate: return "UpdateVertex(" + SpellDsl(Read(statement, Own())) + ", {values});";
    case Action::kRecord: return AsPattern(RecordStatement(statement));
    case Action::kUpdateEdge: return "UpdateEdge({name}[e], {values});";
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
    case Action::kCommon:
      return "Foreach(CommonNeighbors(e" +
             (statement.direction == Direction::kSame ? "" : ", " + NameOf(statement.direction)) +
             "), [&](CommonNeighbor third) {{\n{body}{indent}}});";
    case Action::kRepeat: return "Repeat({values}, [&](UInt<32> {name}) {{\n{body}{indent}}});";
    case Action::kUntil:
      return "Bool {name}_met = RepeatUntil({first}, [&](UInt<32> {name}) -> Bool {{\n{body}{indent}  return "
             "{last};\n{indent}}});";
    case Action::kStable:
      return fmt::format("RepeatUntilStable({{{{{}}}}}, {}", fmt::join(WatchedWholes(statement), ", "),
                         statement.values.empty() ? "" : "{values}, ") +
             "[&](UInt<32> {name}) {{\n{body}{indent}}});";
    case Action::kWarn: return "program.WarnIf({values}, \"{name}\");";
    case Action::kOutput: return "program.Output(\"{name}\", {values});";
    default: return "program.Output({name});";
  }
}

std::string DslPattern(const Statement& statement) {
  constexpr std::string_view kField = "{type}";
  std::string pattern = ScalarPattern(statement);
  const size_t type = pattern.find(kField);
  if (statement.elements == 0 || type == std::string::npos) return pattern;
  return pattern.replace(type, kField.size(), fmt::format("Vector<{}, {}>", kField, statement.elements));
}

}  // namespace

std::string DslSource(const Case& test) {
  const Block program = Joined(test);
  const Dialect dialect{DslPattern, SpellDsl, [](Type type) { return ToString(type); }};
  const std::string body = Print(program, dialect, "  ");
  const std::string weights = fmt::format("  auto weights = graph.{}Weights<{}>();\n",
                                          test.negative_weights ? "" : "NonNegative", ToString(test.weight_type));
  return fmt::format(
      "#include <edgemill/{}.h>\nusing namespace edgemill;\n\n{}void Describe(Program& program) {{\n"
      "  Graph graph = ReadGraph(program);\n{}{}}}\n",
      body.find("Vector<") == std::string::npos ? "dsl" : "vectors",
      body.find("ArgMinOf") == std::string::npos ? "" : kArgMin, ReadsWeights(program) ? weights : "", body);
}

}  // namespace edgemill::generator
