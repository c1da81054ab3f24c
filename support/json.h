#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace edgemill {

using Json = nlohmann::ordered_json;

// A value in a document that may be malformed. Every failure is a UserError that names the path to it.
class JsonPlace {
 public:
  // The document must outlive this and every place taken from it.
  JsonPlace(const Json& value, std::string origin) : JsonPlace(value, std::move(origin), "") {}

  JsonPlace operator[](std::string_view key) const;
  std::optional<JsonPlace> Find(std::string_view key) const;
  void AllowOnly(std::initializer_list<std::string_view> keys) const;
  std::vector<JsonPlace> Items() const;
  // The items of a member that may be left out.
  std::vector<JsonPlace> Items(std::string_view key) const;

  std::string Text() const;
  bool Flag() const;
  uint64_t Number(uint64_t largest) const;
  uint32_t Number32() const { return static_cast<uint32_t>(Number(UINT32_MAX)); }
  // The text's position among `names`.
  size_t Choice(std::span<const std::string_view> names) const;

  [[noreturn]] void Fail(std::string_view problem) const;

 private:
  JsonPlace(const Json& value, std::string origin, std::string path)
      : value_(&value), origin_(std::move(origin)), path_(std::move(path)) {}

  const Json* value_;
  std::string origin_;
  std::string path_;
};

Json ParseJson(std::string_view text, std::string_view origin);

std::string PrintJson(const Json& document);

// Refuses a document of another "format", or of a "version" above `newest`.
void CheckFormat(const JsonPlace& document, std::string_view format, uint32_t newest);

}  // namespace edgemill
