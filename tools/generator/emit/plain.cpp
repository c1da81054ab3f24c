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

std::string Spell(const Expr& expr) {
  std::vector<std::string> operands = Spell(expr.operands);
  switch (expr.form) {
    case Form::kConstant: return fmt::format("FromBits({}, {:#x})", SpellType(expr.type), expr.bits);
    case Form::kNamed: return fmt::format("Value({})", expr.name);
    case Form::kVertexCount: return "Word(graph.vertices.size())";
    case Form::kEdgeCount: return "Word(graph.edge_count)";
    case Form::kInDegree: return "Word(graph.InEdges(" + operands[0] + ").size())";
    case Form::kOutDegree: return "Word(graph.OutEdges(" + operands[0] + ").size())";
    case Form::kWeight: return fmt::format("Cast(FromFloat(edge.weight), {})", SpellType(expr.type));
    case Form::kListSize: return "Word(" + expr.name + ".entries.size())";
    case Form::kListContains: return expr.name + ".Contains(" + operands[0] + ")";
    case Form::kOperation: break;
    default: return expr.name + ".At(" + operands[0] + ")";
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
  std::string text = sweep.values.empty() ? "for (Bits rank = 0; "
                                          : "for (Bits rank = {first}.bits, end = {last}.bits; rank < end && ";
  text += "rank < graph.vertices.size(); ++rank) {{ const Value v = Word(rank);\n{body}}}";
  ForEachStatement(sweep.body, [&](const Statement& statement) {
    if (statement.action == Action::kUpdate) text += " " + statement.name + ".Commit();";
  });
  return text;
}

std::string Pattern(const Statement& statement) {
  switch (statement.action) {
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
      return "Reduction {name} = " + NameOf(statement.reducer) + "Of({type});";
    case Action::kReduce: return "{name}.Take({values});";
    case Action::kUpdate: return "{name}.Update(v, {values});";
    case Action::kIf: return "if ({values}.bits) {{\n{body}}} else {{\n{otherwise}}}";
    case Action::kSweep: return SweepPattern(statement);
    case Action::kEdges:
      return "for (const Edge& edge : graph." + NameOf(statement.direction) +
             "(v)) {{ const Value u = Word(edge.neighbor);\n{body}}}";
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

std::vector<Outcomes> RunPlain(std::span<const Case> cases) {
  std::string source = "#include \"plain_runtime.h\"\nusing namespace plain;\n";
  std::string table;
  std::string runs;
  size_t programs = 0;
  for (const Case& test : cases) {
    for (const Block& program : test.programs) {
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
    for (auto& by_graph : results.emplace_back(test.programs.size())) {
      while (by_graph.size() < test.graphs.size()) by_graph.push_back(ReadOutcome(output));
    }
  }
  return results;
}

}  // namespace edgemill::generator
