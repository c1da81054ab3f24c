#include "edgemill/ir/json_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "edgemill/ir/value_text.h"
#include "edgemill/ir/verify.h"
#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

constexpr int kMaxJsonDepth = 4 * kMaxLoopDepth;

template <typename Number>
bool ParseWhole(std::string_view text, Number& number, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size();
}

std::map<std::string, Type> TypesByName() {
  std::map<std::string, Type> types;
  const auto add = [&](Type type) { types.emplace(ToString(type), type); };
  for (const Type type : {kBool, kFloat32, kFloat64, kVertex}) add(type);
  for (int bits = 1; bits <= 64; ++bits) {
    add(UIntType(bits));
    add(IntType(bits));
    for (int fraction = 0; fraction < bits; ++fraction) add(FixedType(bits - fraction, fraction));
  }
  return types;
}

Node ReadNode(const JsonPlace& place, size_t id) {
  place.AllowOnly({"id", "op", "type", "value", "operands", "index", "element", "checked", "where"});
  if (place["id"].Number32() != id) place["id"].Fail(fmt::format("expected {}, the node's position in the list", id));
  std::array<std::string_view, kOpCount> names;
  for (int op = 0; op < kOpCount; ++op) names[op] = Name(static_cast<Op>(op));
  Node node{.op = static_cast<Op>(place["op"].Choice(names)), .type = ReadType(place["type"])};
  const std::vector<JsonPlace> operands = place.Items("operands");
  if (std::ssize(operands) != Arity(node.op)) place.Fail(fmt::format("expected {} operands", Arity(node.op)));
  for (size_t i = 0; i < operands.size(); ++i) node.operands[i] = NodeId{operands[i].Number32()};
  if (const auto index = place.Find("index")) node.index = index->Number32();
  if (const auto element = place.Find("element")) node.element = element->Number32();
  if (const auto where = place.Find("where")) node.where = ReadSourceLine(*where);
  if (const auto checked = place.Find("checked")) node.checked = checked->Flag();
  if (node.op == Op::kConstant) node.index = ReadValue(node.type, place["value"]);
  return node;
}

}  // namespace

JsonPlace JsonPlace::operator[](std::string_view key) const {
  const std::optional<JsonPlace> member = Find(key);
  if (!member) Fail(fmt::format("\"{}\" is missing", key));
  return *member;
}

std::optional<JsonPlace> JsonPlace::Find(std::string_view key) const {
  if (!value_->is_object()) Fail("expected an object");
  const auto member = value_->find(std::string(key));
  if (member == value_->end()) return std::nullopt;
  return JsonPlace(*member, origin_, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key));
}

void JsonPlace::AllowOnly(std::initializer_list<std::string_view> keys) const {
  if (!value_->is_object()) Fail("expected an object");
  for (const auto& member : value_->items()) {
    if (std::ranges::count(keys, member.key()) > 0) continue;
    Fail(fmt::format("\"{}\" is unknown; expected one of {}", member.key(), fmt::join(keys, ", ")));
  }
}

std::vector<JsonPlace> JsonPlace::Items() const {
  if (!value_->is_array()) Fail("expected a list");
  std::vector<JsonPlace> items;
  for (const Json& item : *value_) items.push_back({item, origin_, fmt::format("{}[{}]", path_, items.size())});
  return items;
}

std::vector<JsonPlace> JsonPlace::Items(std::string_view key) const {
  const std::optional<JsonPlace> member = Find(key);
  return member ? member->Items() : std::vector<JsonPlace>{};
}

std::string JsonPlace::Text() const {
  if (!value_->is_string()) Fail("expected a string");
  return value_->get<std::string>();
}

bool JsonPlace::Flag() const {
  if (!value_->is_boolean()) Fail("expected true or false");
  return value_->get<bool>();
}

uint64_t JsonPlace::Number(uint64_t largest) const {
  if (!value_->is_number_integer() || value_->get<double>() < 0 || value_->get<uint64_t>() > largest) {
    Fail(fmt::format("expected a whole number from 0 to {}", largest));
  }
  return value_->get<uint64_t>();
}

size_t JsonPlace::Choice(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, Text());
  if (found == names.end()) Fail(fmt::format("\"{}\" is unknown; expected one of {}", Text(), fmt::join(names, ", ")));
  return found - names.begin();
}

void JsonPlace::Fail(std::string_view problem) const {
  throw UserError(fmt::format("{}: {}{}{}", origin_, path_, path_.empty() ? "" : ": ", problem));
}

Json ParseJson(std::string_view text, std::string_view origin) {
  // The library copies nested values recursively.
  const auto limit_depth = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > kMaxJsonDepth) throw UserError(fmt::format("{}: the JSON nests too deeply", origin));
    return true;
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw UserError(fmt::format("{}: not valid JSON:{}", origin, message.substr(message.find(']') + 1)));
  }
}

std::string PrintJson(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void CheckFormat(const JsonPlace& document, std::string_view format, uint32_t newest) {
  const std::optional<JsonPlace> declared = document.Find("format");
  if (!declared || declared->Text() != format) {
    document.Fail(fmt::format("expected \"format\": \"{}\", as in the IR that `edgemill compile` saves", format));
  }
  const uint32_t version = document["version"].Number32();
  if (version == 0) document["version"].Fail("versions start at 1");
  if (version > newest) {
    document.Fail(fmt::format("this is version {} of {}, and this Edgemill reads up to {}; upgrade Edgemill", version,
                              format, newest));
  }
}

Type ReadType(const JsonPlace& place) {
  static const std::map<std::string, Type> kTypes = TypesByName();
  const auto found = kTypes.find(place.Text());
  if (found == kTypes.end()) {
    place.Fail("expected Bool, UInt<N>, Int<N>, Fixed<I,F>, Float32 or VertexId, of at most 64 bits");
  }
  return found->second;
}

SourceLine ReadSourceLine(const JsonPlace& place) {
  const std::string text = place.Text();
  const size_t colon = text.rfind(':');
  SourceLine where{.file = text.substr(0, colon)};
  if (colon == std::string::npos || !ParseWhole(text.substr(colon + 1), where.line)) place.Fail("expected file:line");
  return where;
}

Expressions ReadExpressions(const JsonPlace& place) {
  Expressions expressions;
  for (const JsonPlace& item : place.Items()) expressions.Append(ReadNode(item, expressions.Nodes().size()));
  try {
    Verify(expressions);
  } catch (const InternalError& error) {
    place.Fail(error.what());
  }
  return expressions;
}

std::string ValueForm(Type type, Bits bits) {
  const std::string text = FormatValue(type, bits);
  return !text.empty() && ParseValue(type, text) == bits ? text : fmt::format("{:#x}", bits);
}

Bits ReadValue(Type type, const JsonPlace& place) {
  const std::string text = place.Text();
  Bits bits = 0;
  if (text.starts_with("0x") && ParseWhole(text.substr(2), bits, 16) && bits <= Mask(type.bits)) return bits;
  const std::optional<Bits> value = ParseValue(type, text);
  if (!value) place.Fail(fmt::format("\"{}\" is not a value of {}", text, ToString(type)));
  return *value;
}

void to_json(Json& json, const Type& type) { json = ToString(type); }

void to_json(Json& json, const SourceLine& where) { json = ToString(where); }

void to_json(Json& json, const Expressions& expressions) {
  json = Json::array();
  for (const Node& node : expressions.Nodes()) {
    Json form{{"id", json.size()}, {"op", Name(node.op)}, {"type", node.type}};
    for (const NodeId operand : node.Operands()) form["operands"].push_back(Index(operand));
    if (node.op == Op::kConstant) {
      form["value"] = ValueForm(node.type, node.index);
    } else if (Arity(node.op) == 0 || node.index != 0) {
      form["index"] = node.index;
    }
    if (node.element != 0) form["element"] = node.element;
    if (node.checked) form["checked"] = true;
    if (node.where != SourceLine{}) form["where"] = node.where;
    json.push_back(std::move(form));
  }
}

}  // namespace edgemill::ir
