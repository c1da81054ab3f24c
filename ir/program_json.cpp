#include "ir/program_json.h"

#include "edgemill/support/error.h"
#include "ir/json_forms.h"
#include "ir/verify.h"
#include "ir/walk.h"
#include "support/hash.h"
#include "support/overloaded.h"

namespace edgemill::ir {
namespace {

constexpr std::string_view kFormat = "edgemill-program";
constexpr uint32_t kVersion = 3;

// Each in its enum's order.
using Names = std::vector<std::string_view>;
const Names kDefaults{"values", "busiest_vertex"};
const Names kSources{"expression", "input", "in_degree", "out_degree"};
const Names kDirections{"in", "out", "both"};
const Names kRequests{"none", "fuse", "no_fuse"};
const Names kOperations{"get_vertex", "get_offset", "get_edge", "get_neighbor", "process", "reduce", "update_vertex"};
const Names kAspects{"parallelism", "width", "buffer_depth", "in_place", "skip_blocks", "push", "skip_settled"};
const Names kStatements{"assign", "sweep", "loop", "errand"};
const Names kErrands{"lookup",  "scatter",      "tally",         "intersection",
                     "repeats", "load_element", "store_element", "fetch_entry"};

template <typename Enum>
std::string_view NameOf(const Names& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

class ProgramWriter {
 public:
  explicit ProgramWriter(const Program& program) : program_(program) {}

  Json Document() const {
    Json json{{"format", kFormat}, {"version", kVersion}, {"name", program_.name}};
    AddList(json, "parameters", program_.parameters);
    AddList(json, "properties", program_.properties);
    AddList(json, "variables", program_.variables);
    AddList(json, "matrices", program_.matrices);
    if (program_.weight) json["weight"] = Located(*program_.weight);
    if (program_.requires_undirected) json["requires_undirected"] = *program_.requires_undirected;
    AddList(json, "directives", program_.directives);
    AddList(json, "body", program_.body);
    json["expressions"] = program_.expressions;
    return json;
  }

 private:
  template <typename Item>
  Json Located(const Item& item) const {
    Json json = Form(item);
    if (item.where != SourceLine{}) json["where"] = item.where;
    return json;
  }

  Json Located(const Statement& statement) const {
    Json json{{"statement", kStatements[statement.action.index()]}};
    json.update(std::visit([&](const auto& action) { return Located(action); }, statement.action));
    return json;
  }

  template <typename Item>
  void AddList(Json& json, const char* key, const std::vector<Item>& items) const {
    for (const Item& item : items) json[key].push_back(Located(item));
  }

  static Json Form(const Parameter& parameter) {
    Json json{{"name", parameter.name}, {"type", parameter.type}};
    if (parameter.IsSet()) {
      json["set"] = true;
    } else if (parameter.list_capacity > 0) {
      json["list_capacity"] = parameter.list_capacity;
    }
    if (parameter.range) {
      json["range"] = {{"least", ValueForm(parameter.type, parameter.range->least)},
                       {"most", ValueForm(parameter.type, parameter.range->most)}};
    }
    json["default"] = NameOf(kDefaults, parameter.default_kind);
    for (const Bits value : parameter.default_values) json["values"].push_back(ValueForm(parameter.type, value));
    return json;
  }

  static Json Form(const Property& property) {
    Json json{{"name", property.name}, {"type", property.type}, {"source", NameOf(kSources, property.source)}};
    if (HasInitial(property)) json["initial"] = property.initial;
    if (property.is_output) json["output"] = true;
    if (property.is_distance) json["distance"] = true;
    if (property.listed_by) json["listed_by"] = *property.listed_by;
    if (property.edges) json["edges"] = NameOf(kDirections, *property.edges);
    if (property.elements != 0) json["elements"] = property.elements;
    if (property.is_temporary) json["temporary"] = true;
    return json;
  }

  static Json Form(const Matrix& matrix) {
    Json json{{"name", matrix.name}, {"type", matrix.type}, {"rows", matrix.rows}, {"columns", matrix.columns}};
    for (const Bits value : matrix.default_values) json["values"].push_back(ValueForm(matrix.type, value));
    return json;
  }

  static Json Form(const Variable& variable) {
    Json json{{"name", variable.name}, {"type", variable.type}};
    if (variable.is_output) json["output"] = true;
    if (!variable.warning.empty()) json["warning"] = variable.warning;
    if (variable.fails) json["fails"] = true;
    if (variable.unless_set) json["unless_set"] = *variable.unless_set;
    return json;
  }

  static Json Form(const Weight& weight) { return {{"type", weight.type}, {"non_negative", weight.non_negative}}; }

  static Json Form(const Directive& directive) {
    return {{"operation", NameOf(kOperations, directive.operation)},
            {"aspect", NameOf(kAspects, directive.aspect)},
            {"value", directive.value}};
  }

  template <typename Reduction>
  Json Form(const Reduction& reduction) const {
    Json fields = Json::array();
    for (size_t i = 0; i < reduction.terms.size(); ++i) {
      const Type type = program_.expressions[reduction.terms[i]].type;
      fields.push_back({{"term", reduction.terms[i]},
                        {"combine", reduction.reducer.combine.at(i)},
                        {"identity", ValueForm(type, reduction.reducer.identity.at(i))}});
      if constexpr (std::is_same_v<Reduction, GlobalReduction>) fields.back()["target"] = reduction.targets.at(i);
    }
    return {{"fields", fields}};
  }

  static Json Form(const Update& update) { return {{"property", update.property}, {"value", update.value}}; }

  static Json Form(const Assign& assign) { return {{"variable", assign.variable}, {"value", assign.value}}; }

  Json Form(const Sweep& sweep) const {
    Json json{{"direction", NameOf(kDirections, sweep.direction)}};
    if (sweep.fusion.request != FusionHints::Request::kNone) json["fusion"] = NameOf(kRequests, sweep.fusion.request);
    if (sweep.fusion.independent) json["independent"] = true;
    if (!sweep.fusion.range.empty()) json["range"] = sweep.fusion.range;
    AddList(json, "edge_reductions", sweep.edge_reductions);
    AddList(json, "edge_updates", sweep.edge_updates);
    AddList(json, "updates", sweep.updates);
    AddList(json, "global_reductions", sweep.global_reductions);
    return json;
  }

  Json Form(const Errand& errand) const {
    Json json{{"kind", kErrands[errand.kind.index()]}};
    if (errand.edges) json["edges"] = NameOf(kDirections, *errand.edges);
    json["targets"] = errand.targets;
    const Overloaded form{[](const Lookup& it) {
                            return Json{{"at", it.at}, {"value", it.value}};
                          },
                          [&](const Scatter& it) {
                            return Json{{"at", it.at}, {"reduction", Form(EdgeReduction{it.reducer, it.terms})}};
                          },
                          [](const Tally& it) {
                            return Json{{"term", it.term}, {"counts", it.counts}};
                          },
                          [&](const Intersection& it) {
                            Json members{{"theirs", NameOf(kDirections, it.theirs)}, {"wanted", it.wanted}};
                            AddList(members, "reductions", it.reductions);
                            return members;
                          },
                          [](const Repeats&) { return Json::object(); },
                          [](const LoadElement& it) {
                            return Json{{"vector", it.vector}, {"element", it.element}};
                          },
                          [](const StoreElement& it) {
                            return Json{{"element", it.element}, {"value", it.value}};
                          },
                          [](const FetchEntry& it) {
                            return Json{{"matrix", it.matrix}, {"entry", it.entry}, {"variable", it.variable}};
                          }};
    json["operands"] = std::visit(form, errand.kind);
    return json;
  }

  Json Form(const Loop& loop) const {
    Json json{{"counter", loop.counter}};
    if (loop.is_over_elements) json["over_elements"] = true;
    if (loop.count) json["count"] = *loop.count;
    if (loop.until) json["until"] = *loop.until;
    if (!loop.stable.empty()) json["stable"] = loop.stable;
    AddList(json, "body", loop.body);
    return json;
  }

  const Program& program_;
};

SourceLine Where(const JsonPlace& place) {
  const auto where = place.Find("where");
  return where ? ReadSourceLine(*where) : SourceLine{};
}

bool IsSet(const JsonPlace& place, std::string_view key) { return place.Find(key) && place[key].Flag(); }

std::optional<uint32_t> NumberIfAny(const JsonPlace& place, std::string_view key) {
  return place.Find(key) ? std::optional(place[key].Number32()) : std::nullopt;
}

Parameter ReadParameter(const JsonPlace& place) {
  place.AllowOnly({"name", "type", "list_capacity", "set", "range", "default", "values", "where"});
  Parameter parameter{.name = place["name"].Text(), .type = ReadType(place["type"]), .where = Where(place)};
  if (const auto capacity = place.Find("list_capacity")) parameter.list_capacity = capacity->Number32();
  if (IsSet(place, "set")) parameter.list_capacity = Parameter::kSet;
  if (const auto range = place.Find("range")) {
    range->AllowOnly({"least", "most"});
    parameter.range = {ReadValue(parameter.type, (*range)["least"]), ReadValue(parameter.type, (*range)["most"])};
  }
  parameter.default_kind = static_cast<Parameter::Default>(place["default"].Choice(kDefaults));
  for (const JsonPlace& value : place.Items("values")) {
    parameter.default_values.push_back(ReadValue(parameter.type, value));
  }
  return parameter;
}

Direction ReadDirection(const JsonPlace& place) { return static_cast<Direction>(place.Choice(kDirections)); }

std::optional<Direction> EdgesIfAny(const JsonPlace& place) {
  return place.Find("edges") ? std::optional(ReadDirection(place["edges"])) : std::nullopt;
}

Matrix ReadMatrix(const JsonPlace& place) {
  place.AllowOnly({"name", "type", "rows", "columns", "values", "where"});
  Matrix matrix{
      place["name"].Text(), ReadType(place["type"]), place["rows"].Number32(), place["columns"].Number32(), {},
      Where(place)};
  for (const JsonPlace& value : place.Items("values")) matrix.default_values.push_back(ReadValue(matrix.type, value));
  return matrix;
}

Variable ReadVariable(const JsonPlace& place) {
  place.AllowOnly({"name", "type", "output", "warning", "fails", "unless_set", "where"});
  return {place["name"].Text(),
          ReadType(place["type"]),
          IsSet(place, "output"),
          place.Find("warning") ? place["warning"].Text() : "",
          Where(place),
          IsSet(place, "fails"),
          NumberIfAny(place, "unless_set")};
}

Directive ReadDirective(const JsonPlace& place) {
  place.AllowOnly({"operation", "aspect", "value", "where"});
  return {static_cast<Operation>(place["operation"].Choice(kOperations)),
          static_cast<Directive::Aspect>(place["aspect"].Choice(kAspects)), place["value"].Number32(), Where(place)};
}

// It had no checks. What could wrap becomes the wrapping form, and the rest is checked as if it were written today.
Expressions FromVersion1(const Expressions& stored) {
  Expressions migrated;
  for (Node node : stored.Nodes()) {
    const bool saturates =
        (node.op >= Op::kSaturatingAdd && node.op <= Op::kSaturatingMultiply) || node.op == Op::kSaturatingCast;
    node.checked = CanOverflow(node.op) && (saturates || node.type == kFloat32);
    migrated.Append(std::move(node));
  }
  return migrated;
}

class ProgramReader {
 public:
  Program Read(const JsonPlace& place) {
    CheckFormat(place, kFormat, kVersion);
    place.AllowOnly({"format", "version", "name", "parameters", "properties", "variables", "matrices", "weight",
                     "requires_undirected", "directives", "body", "expressions"});
    program_.name = place["name"].Text();
    program_.expressions = ReadExpressions(place["expressions"]);
    if (place["version"].Number32() == 1) program_.expressions = FromVersion1(program_.expressions);
    for (const JsonPlace& item : place.Items("parameters")) program_.parameters.push_back(ReadParameter(item));
    for (const JsonPlace& item : place.Items("properties")) program_.properties.push_back(ReadProperty(item));
    for (const JsonPlace& item : place.Items("variables")) program_.variables.push_back(ReadVariable(item));
    for (const JsonPlace& item : place.Items("matrices")) program_.matrices.push_back(ReadMatrix(item));
    for (const JsonPlace& item : place.Items("directives")) program_.directives.push_back(ReadDirective(item));
    if (const auto weight = place.Find("weight")) {
      weight->AllowOnly({"type", "non_negative", "where"});
      program_.weight = {ReadType((*weight)["type"]), IsSet(*weight, "non_negative"), Where(*weight)};
    }
    if (const auto where = place.Find("requires_undirected")) program_.requires_undirected = ReadSourceLine(*where);
    program_.body = ReadBody(place);
    try {
      Verify(program_);
    } catch (const InternalError& error) {
      place.Fail(std::string(error.what()) + "; correct the file, or save the program again");
    }
    return std::move(program_);
  }

 private:
  NodeId ReadNodeId(const JsonPlace& place) const {
    if (place.Number32() >= program_.expressions.Nodes().size()) place.Fail("there is no such node in \"expressions\"");
    return NodeId{place.Number32()};
  }

  Property ReadProperty(const JsonPlace& place) const {
    place.AllowOnly({"name", "type", "source", "initial", "output", "distance", "listed_by", "edges", "elements",
                     "temporary", "where"});
    Property property{.name = place["name"].Text(),
                      .type = ReadType(place["type"]),
                      .source = static_cast<Property::Source>(place["source"].Choice(kSources)),
                      .is_output = IsSet(place, "output"),
                      .is_distance = IsSet(place, "distance"),
                      .where = Where(place),
                      .listed_by = NumberIfAny(place, "listed_by"),
                      .edges = EdgesIfAny(place),
                      .elements = NumberIfAny(place, "elements").value_or(0),
                      .is_temporary = IsSet(place, "temporary")};
    if (HasInitial(property)) property.initial = ReadNodeId(place["initial"]);
    return property;
  }

  template <typename Reduction>
  Reduction ReadReduction(const JsonPlace& place) const {
    place.AllowOnly({"fields", "where"});
    Reduction reduction{.where = Where(place)};
    for (const JsonPlace& field : place["fields"].Items()) {
      if constexpr (std::is_same_v<Reduction, GlobalReduction>) {
        field.AllowOnly({"term", "combine", "identity", "target"});
        reduction.targets.push_back(field["target"].Number32());
      } else {
        field.AllowOnly({"term", "combine", "identity"});
      }
      const NodeId term = reduction.terms.emplace_back(ReadNodeId(field["term"]));
      reduction.reducer.combine.push_back(ReadNodeId(field["combine"]));
      reduction.reducer.identity.push_back(ReadValue(program_.expressions[term].type, field["identity"]));
    }
    return reduction;
  }

  Update ReadUpdate(const JsonPlace& place) const {
    place.AllowOnly({"property", "value", "where"});
    return {place["property"].Number32(), ReadNodeId(place["value"]), Where(place)};
  }

  decltype(Errand::kind) ReadErrandKind(std::string_view kind, const JsonPlace& place) const {
    const auto node = [&](const char* key) { return ReadNodeId(place[key]); };
    if (kind == "lookup") return Lookup{node("at"), node("value")};
    if (kind == "tally") return Tally{node("term"), node("counts")};
    if (kind == "repeats") return Repeats{};
    if (kind == "load_element") return LoadElement{place["vector"].Number32(), node("element")};
    if (kind == "store_element") return StoreElement{node("element"), node("value")};
    if (kind == "fetch_entry")
      return FetchEntry{place["matrix"].Number32(), node("entry"), place["variable"].Number32()};
    if (kind == "scatter") {
      const auto reduction = ReadReduction<EdgeReduction>(place["reduction"]);
      return Scatter{node("at"), reduction.reducer, reduction.terms};
    }
    Intersection intersection{ReadDirection(place["theirs"]), node("wanted")};
    for (const JsonPlace& item : place.Items("reductions"))
      intersection.reductions.push_back(ReadReduction<EdgeReduction>(item));
    return intersection;
  }

  Errand ReadErrand(const JsonPlace& place) const {
    place.AllowOnly({"statement", "kind", "edges", "targets", "operands", "where"});
    Errand errand{ReadErrandKind(kErrands[place["kind"].Choice(kErrands)], place["operands"]),
                  EdgesIfAny(place),
                  {},
                  Where(place)};
    for (const JsonPlace& target : place.Items("targets")) errand.targets.push_back(target.Number32());
    return errand;
  }

  Sweep ReadSweep(const JsonPlace& place) const {
    place.AllowOnly({"statement", "direction", "fusion", "independent", "range", "edge_reductions", "edge_updates",
                     "updates", "global_reductions", "where"});
    Sweep sweep{.direction = ReadDirection(place["direction"]), .where = Where(place)};
    if (const auto request = place.Find("fusion")) {
      sweep.fusion.request = static_cast<FusionHints::Request>(request->Choice(kRequests));
    }
    sweep.fusion.independent = IsSet(place, "independent");
    for (const JsonPlace& end : place.Items("range")) sweep.fusion.range.push_back(ReadNodeId(end));
    for (const JsonPlace& item : place.Items("edge_reductions")) {
      sweep.edge_reductions.push_back(ReadReduction<EdgeReduction>(item));
    }
    for (const JsonPlace& item : place.Items("edge_updates")) sweep.edge_updates.push_back(ReadUpdate(item));
    for (const JsonPlace& item : place.Items("updates")) sweep.updates.push_back(ReadUpdate(item));
    for (const JsonPlace& item : place.Items("global_reductions")) {
      sweep.global_reductions.push_back(ReadReduction<GlobalReduction>(item));
    }
    return sweep;
  }

  Loop ReadLoop(const JsonPlace& place) const {
    place.AllowOnly({"statement", "counter", "over_elements", "count", "until", "stable", "body", "where"});
    Loop loop{.counter = place["counter"].Number32(),
              .body = ReadBody(place),
              .where = Where(place),
              .is_over_elements = IsSet(place, "over_elements")};
    if (const auto count = place.Find("count")) loop.count = ReadNodeId(*count);
    if (const auto until = place.Find("until")) loop.until = ReadNodeId(*until);
    for (const JsonPlace& property : place.Items("stable")) loop.stable.push_back(property.Number32());
    return loop;
  }

  Statement ReadStatement(const JsonPlace& place) const {
    const std::string_view kind = kStatements[place["statement"].Choice(kStatements)];
    if (kind == "sweep") return {ReadSweep(place)};
    if (kind == "errand") return {ReadErrand(place)};
    if (kind == "loop") return {ReadLoop(place)};
    place.AllowOnly({"statement", "variable", "value", "where"});
    return {Assign{place["variable"].Number32(), ReadNodeId(place["value"]), Where(place)}};
  }

  Block ReadBody(const JsonPlace& owner) const {
    Block block;
    for (const JsonPlace& item : owner.Items("body")) block.push_back(ReadStatement(item));
    return block;
  }

  Program program_;
};

}  // namespace

void to_json(Json& json, const Program& program) { json = ProgramWriter(program).Document(); }

std::string ProgramToJson(const Program& program) { return PrintJson(program); }

std::string Checksum(const Program& program) { return Sha256().AddField(ProgramToJson(program)).Finish(); }

Program ProgramFromJson(std::string_view text, std::string_view origin) {
  const Json json = ParseJson(text, origin);
  const JsonPlace document(json, std::string(origin));
  const std::optional<JsonPlace> format = document.Find("format");
  // The program inside a dataflow document carries its own version, and nothing else of that document is read.
  return ProgramReader().Read(format && format->Text() == "edgemill-dataflow" ? document["program"] : document);
}

}  // namespace edgemill::ir
