#include "ir/json_forms.h"

#include <fmt/format.h>

#include <charconv>

#include "edgemill/support/error.h"
#include "ir/value_text.h"
#include "ir/verify.h"

namespace edgemill::ir {
namespace {

template <typename Number>
bool ParseWhole(std::string_view text, Number& number, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size();
}

std::map<std::string, Type> TypesByName() {
  std::map<std::string, Type> types;
  const auto add = [&](Type type) { types.emplace(ToString(type), type); };
  for (const Type type : {kBool, kFloat16, kFloat32, kFloat36, kFloat64, kVertex}) add(type);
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

Type ReadType(const JsonPlace& place) {
  static const std::map<std::string, Type> kTypes = TypesByName();
  const auto found = kTypes.find(place.Text());
  if (found == kTypes.end()) {
    place.Fail("expected Bool, UInt<N>, Int<N>, Fixed<I,F>, Float16, Float32, Float64 or VertexId, of at most 64 bits");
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
