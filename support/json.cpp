#include "support/json.h"

#include <fmt/format.h>

#include <algorithm>

#include "edgemill/support/error.h"

namespace edgemill {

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
  // The library copies nested values recursively. The most deeply nested program takes no more than this.
  constexpr int kMaxJsonDepth = 256;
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

}  // namespace edgemill
