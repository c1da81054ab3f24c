#include "tools/generator/emit/plain.h"

#include <array>
#include <sstream>

#include "support/files.h"
#include "support/process.h"
#include "tools/generator/config.h"
#include "tools/generator/emit/print.h"

namespace edgemill::generator {
namespace {

std::string SpellType(Type type) {
  constexpr std::array kKinds{"kUnsigned", "kUnsigned", "kSigned", "kSigned", "kFloat", "kUnsigned"};
  return fmt::format("Type{{{}, {}, {}}}", kKinds.at(static_cast<size_t>(type.kind)), type.bits, type.fraction);
}

std::vector<std::string> Spell(const std::vector<Expr>& exprs);

// An expression of vectors is spelled for the element k, and what it names is a list of scalars.
std::string AtElement(const std::string& name, uint32_t elements) { return elements == 0 ? name : name + "[k]"; }

std::string AllElements(Bits count, const std::string& element) {
  return fmt::format("Each({}, [&](Bits k) {{ return {}; }})", count, element);
}

std::string Spell(const Expr& expr) {
  std::vector<std::string> operands = Spell(expr.operands);
  const auto edge = [&] { return NameOf(static_cast<Side>(expr.bits)); };
  const auto vector = [&](size_t operand) { return AllElements(expr.elements, operands[operand]); };
  switch (expr.form) {
    case Form::kConstant: return fmt::format("FromBits({}, {:#x})", SpellType(expr.type), expr.bits);
    case Form::kNamed: return fmt::format("Value({})", AtElement(expr.name, expr.elements));
    case Form::kVertexCount: return "Word(graph.vertices.size())";
    case Form::kEdgeCount: return "Word(graph.edge_count)";
    case Form::kInDegree: return "Word(graph.Edges(" + operands[0] + ", kInEdges).size())";
    case Form::kOutDegree: return "Word(graph.Edges(" + operands[0] + ", kOutEdges).size())";
    case Form::kWeight: return fmt::format("Cast({}.weight, {})", edge(), SpellType(expr.type));
    case Form::kEdgeProperty: return fmt::format("{}.At({}.place)", expr.name, edge());
    case Form::kLookUp:
      return fmt::format("{}.LookUp({}, {})", expr.name, operands[0],
                         Spell(Constant(expr.type, expr.type == ir::kVertex ? ir::kNoVertex : 0)));
    case Form::kIsRepeat: return "Truth(e.is_repeat)";
    case Form::kFrequency: return "Word(" + expr.name + ".frequency)";
    case Form::kElementNumber: return "Word(k)";
    case Form::kMatrixRow: return expr.name + ".Column(k)[0]";
    case Form::kProduct: return fmt::format("Dot({}, {}.Column(k))", AllElements(expr.bits, operands[0]), expr.name);
    case Form::kElement: return fmt::format("Value({}[{}])", vector(0), expr.bits);
    case Form::kDot: return fmt::format("Dot({}, {})", vector(0), vector(1));
    case Form::kFold:
      return fmt::format("Fold({1}, {2}, [&](Value {0}_total, Value {0}_item) {{ return {3}; }})", expr.name,
                         operands[0], vector(1), operands[2]);
    case Form::kListSize: return "Word(" + expr.name + ".entries.size())";
    case Form::kListContains: return expr.name + ".Contains(" + operands[0] + ")";
    case Form::kArrayEntry:
      return fmt::format("List{{{}, {{{}}}}}.At({})", SpellType(expr.type),
                         fmt::join(operands.begin() + 1, operands.end(), ", "), operands[0]);
    case Form::kOperation: break;
    default: return AtElement(expr.name, expr.elements) + ".At(" + operands[0] + ")";
  }
  const Shape shape = FindOperation(expr.name).shape;
  if (shape >= Shape::kCast && shape != Shape::kHash) operands.push_back(SpellType(expr.type));
  if (shape == Shape::kSlice) operands.push_back(std::to_string(expr.bits));
  return fmt::format("{}({})", expr.name, fmt::join(operands, ", "));
}

std::vector<std::string> Spell(const std::vector<Expr>& exprs) {
  std::vector<std::string> texts;
  for (const Expr& expr : exprs) texts.push_back(Spell(expr));
  return texts;
}

bool HasLoop(const Block& block) {
  bool found = false;
  ForEachStatement(block, [&](const Statement& statement) { found |= IsLoop(statement); });
  return found;
}

std::string LoopPattern(const Statement& loop) {
  std::string changes = "0";
  for (const std::string& property : loop.watched) changes += " + " + property + ".changes";
  std::string text = loop.action == Action::kUntil ? "Value {name}_met = Truth(false); " : "";
  text += "for (Bits trips = 0, count = " + (loop.values.empty() ? std::to_string(kMaxIterations) : "{first}.bits");
  text += "; trips < count; ++trips) {{ const Value {name} = Word(trips);";
  if (!HasLoop(loop.body)) text += " ++iterations;";
  if (loop.action == Action::kStable) text += " const Bits changes = " + changes + ";";
  text += "\n{body}";
  if (loop.action == Action::kStable) text += "if (changes == " + changes + ") break; ";
  if (loop.action == Action::kUntil) text += "{name}_met = {last}; if ({name}_met.bits) break; ";
  return text + "}}";
}

std::string SweepPattern(const Statement& sweep) {
  std::string text = sweep.values.size() < 2 ? "for (Bits rank = 0; "
                                             : "for (Bits rank = {first}.bits, end = {last}.bits; rank < end && ";
  text += "rank < graph.vertices.size(); ++rank) {{ const Value v = Word(rank);";
  text += sweep.values.size() == 1 ? " if (!{values}.bits) continue;\n{body}}}" : "\n{body}}}";
  ForEachStatement(sweep.body, [&](const Statement& statement) {
    if (ChangesProperty(statement)) text += " Commit(" + statement.name + ");";
  });
  return text;
}

std::string VectorPattern(const Statement& statement) {
  const std::string count = std::to_string(statement.elements);
  const std::string for_each = "for (Bits k = 0; k < " + count + "; ++k) ";
  const std::string declare = "std::vector<Property> {name}(" + count + "); " + for_each;
  switch (statement.action) {
    case Action::kMatrix: return "const Matrix {name}{{" + count + ", {{{values}}}}};";
    case Action::kProperty:
      return declare +
             "for (Bits rank = 0; rank < graph.vertices.size(); ++rank) "
             "{{ const Value v = Word(rank); {name}[k].Append({values}); }}";
    case Action::kInput: return declare + "{name}[k].Repeat({{{values}}}, graph, k);";
    case Action::kReduction:
      return "std::vector<Reduction> {name}(" + count + ", " + NameOf(statement.reducer) + "Of({type}));";
    case Action::kReduce: return for_each + "{name}[k].Take({values});";
    case Action::kUpdate: return for_each + "{name}[k].Update(v, {values});";
    default: return "Vector {name}; " + for_each + "{name}.push_back({values});";
  }
}

std::string Pattern(const Statement& statement) {
  if (statement.elements != 0) return VectorPattern(statement);
  const std::string edges = "k" + NameOf(statement.direction);
  switch (statement.action) {
    case Action::kEdgeProperty: return "Property {name}; {name}.Fill({values}, graph.Places(" + edges + "));";
    case Action::kSource: return "const Value {name} = graph.Busiest();";
    case Action::kList: return "const List {name}{{{type}, {{{values}}}}};";
    case Action::kProperty:
    case Action::kDistance:
      return "Property {name}; for (Bits rank = 0; rank < graph.vertices.size(); ++rank) "
             "{{ const Value v = Word(rank); {name}.Append({values}); }}";
    case Action::kInput: return "Property {name}; {name}.Repeat({{{values}}}, graph);";
    case Action::kAssign: return "{name} = {values};";
    case Action::kReduction:
      if (statement.reducer == Reducer::kArgMin) return "ArgMin {name}({type});";
      if (statement.reducer == Reducer::kMostFrequent) return "MostFrequent {name}({type});";
      return "Reduction {name} = " + NameOf(statement.reducer) + "Of({type});";
    case Action::kReduce: return "{name}.Take({values});";
    case Action::kUpdate: return "{name}.Update(v, {values});";
    case Action::kUpdateEdge: return "{name}.Update(e.place, {values});";
    case Action::kReduceInto: return "{name}.Send({values}, " + NameOf(statement.reducer) + "Of({type}));";
    case Action::kIf: return "if ({values}.bits) {{\n{body}}} else {{\n{otherwise}}}";
    case Action::kSweep: return SweepPattern(statement);
    case Action::kEdges:
      return "for (const Edge& e : graph.Edges(v, " + edges +
             ")) {{ const Value u = Word(e.neighbor); const EdgeSet kSameEdges = " + edges + ";\n{body}}}";
    case Action::kCommon:
      return "for (const Third& third : graph.Common(v, kSameEdges, u, " + edges + ")) {{\n{body}}}";
    case Action::kRecord: return "{body}";
    case Action::kWarn: return "{name} = Or({name}, {values});";
    case Action::kOutput: return "Report(\"{name}\", {values});";
    case Action::kOutputProperty: return "Report(\"{name}\", {name});";
    default: return IsLoop(statement) ? LoopPattern(statement) : "Value {name} = {values};";
  }
}

std::string Function(const Block& program, size_t number) {
  std::string warnings;
  std::string reports;
  ForEachStatement(program, [&](const Statement& statement) {
    if (statement.action != Action::kWarn) return;
    warnings += fmt::format("Value {} = Truth(false);\n", statement.name);
    reports += fmt::format("Report(\"{0}\", {0});\n", statement.name);
  });
  // The iteration count ends an outcome.
  return fmt::format(
      "static void Program{}(const Graph& graph) {{\nBits iterations = {:d};\n{}{}{}Report(\"{}\", "
      "Word(iterations));\n}}\n",
      number, !HasLoop(program), warnings, Print(program, {Pattern, Spell, SpellType}, ""), reports, kIterations);
}

Outcome ReadOutcome(std::istream& output) {
  Outcome outcome;
  std::string name;
  for (size_t count = 0; name != kIterations && output >> name >> count;) {
    outcome[name].resize(count);
    for (Bits& bits : outcome[name]) output >> bits;
  }
  return outcome;
}

}  // namespace

bool HasPlainForm(const Block& program) {
  bool is_exact = true;
  ForEachStatement(program, [&](const Statement& statement) {
    ForEachExpr(statement.values, [&](const Expr& expr) { is_exact &= expr.name != "Exp" && expr.name != "Log"; });
  });
  return is_exact;
}

std::vector<Outcomes> RunPlain(std::span<const Case> cases) {
  std::string source = "#include \"plain_runtime.h\"\nusing namespace plain;\n";
  std::string table;
  std::string runs;
  size_t programs = 0;
  for (const Case& test : cases) {
    for (const Block& program : test.programs) {
      if (!HasPlainForm(program)) continue;
      source += Function(program, programs);
      table += fmt::format("Program{}, ", programs);
      for (const EdgeList& graph : test.graphs) {
        runs += fmt::format("{} {} {}\n", programs, graph.vertices, graph.edges.size());
        for (const graphs::Edge& edge : graph.edges)
          runs += fmt::format("{} {} {}\n", edge.source, edge.target, edge.weight);
      }
      ++programs;
    }
  }
  source += fmt::format("int main() {{ return RunAll(\"runs.txt\", {{{}}}); }}\n", table);

  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "plain.cpp", source);
  WriteFile(folder.Path() / "runs.txt", runs);
  RunTool({{"g++", "-std=c++17", "-O0", "-w", "-ffp-contract=off", "-I",
            std::string(EDGEMILL_GENERATOR_FOLDER) + "/emit", "plain.cpp", "-o", "plain"},
           folder.Path(),
           "g++"});
  std::istringstream output(RunTool({{folder.Path() / "plain"}, folder.Path()}));

  std::vector<Outcomes> results;
  for (const Case& test : cases) {
    Outcomes& outcomes = results.emplace_back();
    for (const Block& program : test.programs) {
      std::vector<Outcome>& by_graph = outcomes.emplace_back(test.graphs.size());
      if (HasPlainForm(program)) std::ranges::generate(by_graph, [&] { return ReadOutcome(output); });
    }
  }
  return results;
}

}  // namespace edgemill::generator
