#include "tools/generator/stored.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "edgemill/support/error.h"
#include "ir/schedule/schedule.h"
#include "ir/verify.h"
#include "support/files.h"

using Json = nlohmann::json;

template <>
struct nlohmann::adl_serializer<edgemill::ir::Type> {
  static void to_json(Json& json, edgemill::ir::Type type) { json = ToString(type); }

  static void from_json(const Json& json, edgemill::ir::Type& type) {
    namespace ir = edgemill::ir;
    const std::string text = json;
    int first = 0;
    int second = 0;
    std::sscanf(text.c_str(), "%*[A-Za-z]<%2d,%2d", &first, &second);
    for (const ir::Type known : {ir::kBool, ir::kFloat16, ir::kFloat32, ir::kFloat64, ir::kVertex, ir::UIntType(first),
                                 ir::IntType(first), ir::FixedType(first, second)}) {
      type = known;
      if (ir::IsValid(type) && ToString(type) == text) return;
    }
    throw edgemill::UserError(fmt::format("'{}' is not a type; write it as in UInt<8> or Fixed<4,12>", text));
  }
};

template <typename Enum>
  requires requires(Enum value) { edgemill::generator::Names(value); }
struct nlohmann::adl_serializer<Enum> {
  static void to_json(Json& json, Enum value) { json = edgemill::generator::NameOf(value); }

  static void from_json(const Json& json, Enum& value) {
    const std::string name = json;
    const auto names = edgemill::generator::Names(Enum{});
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      throw edgemill::UserError(fmt::format("'{}' is not one of {}", name, fmt::join(names, ", ")));
    value = static_cast<Enum>(found - names.begin());
  }
};

namespace edgemill::graphs {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Edge, source, target, weight)
}

namespace edgemill::generator {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Expr, form, type, name, operands, bits, elements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Statement, action, name, type, values, body, otherwise, watched,
                                                reducer, direction, hint, elements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EdgeList, vertices, edges)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Case, seed, programs, weight_type, negative_weights, graphs, knobs,
                                                disabled_passes, stall_probability, board)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Config, operations, types, weight_types, reducers, dependences, sufficiency,
                                   statements, nesting_depth, expression_depth, programs_per_case, graphs_per_case,
                                   vertices, edges, boards, knobs)

namespace {

constexpr int kVersion = 1;

template <typename Parse>
auto ParseFile(const std::filesystem::path& file, const Parse& parse) {
  const std::string text = ReadFile(file);
  try {
    const Json json = Json::parse(text);
    if (json.at("version") != kVersion)
      throw UserError(fmt::format("only version {0} can be read; write \"version\": {0}", kVersion));
    return parse(json);
  } catch (const std::exception& error) {
    throw UserError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

bool CanHold(Context context, Production production) {
  using enum Production;
  if (production == kLet || production == kIf) return true;
  if (production == kRounding) return context == Context::kProgram;
  if (context <= Context::kLoop)
    return production == kActiveSweep || production < (context == Context::kLoop ? kMonotone : kEdges);
  if (production == kReduce || production == kLookUp) return true;
  if (context == Context::kCommon) return false;
  if (production >= kIsRepeat && production <= kUpdateEdge) return context == Context::kEdges;
  if (production == kEdges || production == kUpdate || production == kProduct || production == kRecord)
    return context == Context::kSweep;
  return production >= kReduceInto;
}

void ReadGrammar(const Json& grammar, Config& config) {
  for (const Context context :
       {Context::kProgram, Context::kLoop, Context::kSweep, Context::kEdges, Context::kCommon}) {
    if (context == Context::kCommon && !config.grammar.at(Context::kEdges).contains(Production::kCommon)) continue;
    for (const auto& [name, weight] : grammar.at(NameOf(context)).items()) {
      const auto production = Json(name).get<Production>();
      if (!CanHold(context, production))
        throw UserError(fmt::format("'{}' cannot stand in '{}'; remove it from that rule", name, NameOf(context)));
      if (weight < 1) throw UserError(fmt::format("'{}' needs a weight of 1 or more; leave it out to forbid it", name));
      config.grammar[context][production] = weight;
    }
    if (!config.grammar.contains(context)) throw UserError(fmt::format("'{}' needs a rule", NameOf(context)));
  }
}

Config ToConfig(const Json& json) {
  for (const auto& [name, value] : json.items()) {
    const bool may_be_empty = name == "dependences" || name == "knobs";
    if (!may_be_empty && (value.empty() || (value.is_number() && (value < 1 || value > 1'000'000)))) {
      throw UserError(fmt::format("'{}' must be a list with an entry, or a number from 1 to 1,000,000", name));
    }
  }
  auto config = json.get<Config>();
  ReadGrammar(json.at("grammar"), config);
  for (const auto& [name, weight] : json.at("operations").items()) {
    if (weight < 1) throw UserError(fmt::format("'{}' needs a weight of 1 or more", FindOperation(name).name));
  }
  for (const auto& [name, values] : config.knobs) {
    if (values.empty()) throw UserError(fmt::format("the knob '{}' needs a value", name));
    for (const double value : values) {
      ir::Schedule any{.engine = ir::EngineKind::kAuto};
      ir::Apply({name, value, "knobs"}, any);
    }
  }
  for (const std::string& board : config.boards) target::LoadBoard(board);
  for (const Type type : config.weight_types) {
    if (!IsNumber(type) || type.bits - type.fraction < (ir::IsSigned(type) ? 4 : 3)) {
      throw UserError(fmt::format("weights reach 7, which {} cannot hold", ToString(type)));
    }
  }
  return config;
}

// Members that hold their default would be most of a kept case.
void DropDefaults(Json& json) {
  if (!json.is_structured()) return;
  for (Json& member : json) DropDefaults(member);
  if (!json.contains("form") && !json.contains("action")) return;
  const Json defaults = json.contains("form") ? Json(Expr{}) : Json(Statement{});
  for (const auto& [name, value] : defaults.items()) {
    if (name != "form" && name != "action" && json[name] == value) json.erase(name);
  }
}

}  // namespace

Config LoadConfig(const std::filesystem::path& file) {
  const std::filesystem::path standard = EDGEMILL_GENERATOR_FOLDER "/default.json";
  Json merged = ParseFile(standard, std::identity());
  return ParseFile(file.empty() ? standard : file, [&](const Json& json) {
    for (const auto& [name, value] : json.items()) {
      if (!merged.contains(name))
        throw UserError(fmt::format("there is no member '{}'; see {}", name, standard.string()));
      merged[name] = value;
    }
    return ToConfig(merged);
  });
}

Case LoadCase(const std::filesystem::path& file) {
  return ParseFile(file, [](const Json& json) { return json.get<Case>(); });
}

void SaveCase(const Case& test, const std::filesystem::path& file) {
  Json json = test;
  json["version"] = kVersion;
  DropDefaults(json);
  WriteFile(file, json.dump() + "\n");
}

}  // namespace edgemill::generator
