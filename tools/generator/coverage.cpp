#include "tools/generator/coverage.h"

#include <fmt/format.h>

#include <algorithm>

namespace edgemill::generator {
namespace {

std::string Within(std::string_view outer, std::string_view inner) { return fmt::format("{}({})", outer, inner); }

// The production that makes a statement, where that is not the name of its action.
std::string ProductionOf(const Statement& statement) {
  if (statement.action == Action::kSweep && statement.values.size() == 1) return NameOf(Production::kActiveSweep);
  if (statement.action == Action::kProperty && statement.name.starts_with("inexact"))
    return NameOf(Production::kRounding);
  if (statement.action != Action::kLet) return NameOf(statement.action);
  const Form form = statement.values.front().form;
  if (form == Form::kLookUp || form == Form::kIsRepeat || form == Form::kArrayEntry ||
      (form >= Form::kProduct && form <= Form::kFold))
    return NameOf(form);
  return NameOf(statement.elements != 0 ? Production::kVector : Production::kLet);
}

class Survey {
 public:
  explicit Survey(Features& features) : features_(features) {}

  void Visit(const Block& block, Context context) {
    for (const Statement& statement : block) {
      features_[Aspect::kNesting].insert(Within(NameOf(context), ProductionOf(statement)));
      ForEachExpr(statement.values, [&](const Expr& expr) { Visit(expr); });
      if (statement.action == Action::kReduction) features_[Aspect::kReducer].insert(NameOf(statement.reducer));
      if (IsLoop(statement)) NoteCarried(statement);
      const Context inner = Inside(statement, context);
      Visit(statement.body, inner);
      Visit(statement.otherwise, inner);
      if (statement.action == Action::kSweep) swept_.merge(Written(statement.body));
    }
  }

 private:
  static Context Inside(const Statement& statement, Context context) {
    if (statement.action == Action::kSweep) return Context::kSweep;
    if (statement.action == Action::kEdges) return Context::kEdges;
    if (statement.action == Action::kCommon) return Context::kCommon;
    return IsLoop(statement) ? Context::kLoop : context;
  }

  static std::set<std::string> Written(const Block& block) {
    std::set<std::string> names;
    ForEachStatement(block, [&](const Statement& statement) {
      const Action action = statement.action;
      if (ChangesProperty(statement) || action == Action::kAssign || action == Action::kReduce)
        names.insert(statement.name);
    });
    return names;
  }

  static std::string Stem(const Expr& expr) { return expr.name.substr(0, expr.name.find('.')); }

  void Note(Dependence dependence) { features_[Aspect::kDependence].insert(NameOf(dependence)); }

  // State from outside the loop that it both reads and writes.
  void NoteCarried(const Statement& loop) {
    std::set<std::string> written = Written(loop.body);
    ForEachStatement(loop.body, [&](const Statement& statement) {
      if (statement.action == Action::kReduction || statement.action == Action::kVariable)
        written.erase(statement.name);
      ForEachExpr(statement.values, [&](const Expr& expr) {
        if (written.contains(Stem(expr))) Note(Dependence::kCarried);
      });
    });
  }

  void Visit(const Expr& expr) {
    features_[Aspect::kType].insert(ToString(expr.type));
    if (swept_.contains(Stem(expr))) {
      if (expr.form == Form::kNamed) Note(Dependence::kGlobal);
      if (expr.form == Form::kProperty || expr.form == Form::kLookUp)
        Note(expr.operands[0].name == Own().name ? Dependence::kOwn : Dependence::kNeighbor);
    }
    if (expr.form != Form::kOperation) return;
    features_[Aspect::kOperation].insert(expr.name);
    for (const Expr& operand : expr.operands) {
      if (operand.form == Form::kOperation) features_[Aspect::kPair].insert(Within(expr.name, operand.name));
    }
  }

  Features& features_;
  std::set<std::string> swept_;  // What earlier sweeps wrote.
};

std::set<std::string> PossiblePairs(const Config& config) {
  std::map<std::string, std::set<Type>> takes;
  std::map<std::string, std::set<Type>> gives;
  for (const auto& [name, weight] : config.operations) {
    for (const Signature& signature : Signatures(FindOperation(name), config.types)) {
      takes[name].insert(signature.operands.begin(), signature.operands.end());
      gives[name].insert(signature.result);
    }
  }
  std::set<std::string> pairs;
  for (const auto& [outer, operands] : takes) {
    for (const auto& [inner, results] : gives) {
      if (std::ranges::find_first_of(operands, results) != operands.end()) pairs.insert(Within(outer, inner));
    }
  }
  return pairs;
}

std::vector<std::string> Missing(Aspect aspect, const Features& from, const Features& wanted) {
  std::vector<std::string> missing;
  if (!wanted.contains(aspect)) return missing;
  for (const std::string& feature : wanted.at(aspect)) {
    if (!from.contains(aspect) || !from.at(aspect).contains(feature)) missing.push_back(feature);
  }
  return missing;
}

}  // namespace

void AddFeatures(const Block& program, Features& features) { Survey(features).Visit(program, Context::kProgram); }

Features Required(const Config& config) {
  Features required;
  for (const auto& [name, weight] : config.operations) required[Aspect::kOperation].insert(name);
  if (config.sufficiency == Sufficiency::kPairs) required[Aspect::kPair] = PossiblePairs(config);
  for (const Type type : config.types) required[Aspect::kType].insert(ToString(type));
  for (const Reducer reducer : config.reducers) required[Aspect::kReducer].insert(NameOf(reducer));
  for (const Dependence dependence : config.dependences) required[Aspect::kDependence].insert(NameOf(dependence));
  for (const auto& [context, rules] : config.grammar) {
    for (const auto& [production, weight] : rules) {
      const bool propagates = production >= Production::kMonotone && production <= Production::kRounds;
      required[Aspect::kNesting].insert(Within(NameOf(context), NameOf(propagates ? Production::kStable : production)));
    }
  }
  return required;
}

bool IsPermitted(const Block& program, const Features& required) {
  Features used;
  AddFeatures(program, used);
  return std::ranges::all_of(std::array{Aspect::kOperation, Aspect::kReducer, Aspect::kDependence},
                             [&](Aspect aspect) { return Missing(aspect, required, used).empty(); });
}

bool IsSufficient(const Features& reached, const Features& required) {
  return std::ranges::all_of(required,
                             [&](const auto& entry) { return Missing(entry.first, reached, required).empty(); });
}

std::string CoverageReport(const Features& reached, const Features& required) {
  constexpr size_t kShown = 5;
  constexpr std::array kAspects{"operations", "pairs", "types", "reducers", "nestings", "dependences"};
  std::string report;
  for (const auto& [aspect, features] : required) {
    std::vector<std::string> missing = Missing(aspect, reached, required);
    report += fmt::format("  {:<12} {} of {}", kAspects.at(static_cast<size_t>(aspect)),
                          features.size() - missing.size(), features.size());
    missing.resize(std::min(missing.size(), kShown));
    report += missing.empty() ? "\n" : fmt::format(", lacking {}\n", fmt::join(missing, ", "));
  }
  return report +
         (IsSufficient(reached, required) ? "The coverage is sufficient.\n" : "The coverage is not sufficient.\n");
}

}  // namespace edgemill::generator
