#include "graphs/text/words.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <memory>

namespace edgemill::graphs {
namespace {

bool IsAscii(char character) { return static_cast<unsigned char>(character) < 0x80; }

}  // namespace

std::vector<std::string_view> Words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::string_view word = TakeWord(text); !word.empty(); word = TakeWord(text)) words.push_back(word);
  return words;
}

std::string Lowercase(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) {
    if (character >= 'A' && character <= 'Z') character = static_cast<char>(character - 'A' + 'a');
  }
  return lower;
}

size_t Convert(void* converter, std::string_view text, std::string& converted) {
  converted.resize(text.size() * 4);
  char* from = const_cast<char*>(text.data());  // iconv does not write there.
  char* to = converted.data();
  size_t from_left = text.size();
  size_t to_left = converted.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  converted.resize(converted.size() - to_left);
  return text.size() - from_left;
}

bool IsUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char character) { return IsAscii(character); })) return true;
  thread_local const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-32LE", "UTF-8"), iconv_close);
  std::string decoded;
  return Convert(converter.get(), text, decoded) == text.size();
}

std::string Printable(std::string_view text) {
  const bool utf8 = IsUtf8(text);
  std::string shown;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x20 || byte == 0x7f || (!utf8 && !IsAscii(character))) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += character;
    }
  }
  return shown;
}

std::string Quote(std::string_view text) {
  size_t length = 60;
  if (text.size() <= length) return fmt::format("'{}'", Printable(text));
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;  // Cut between characters.
  return fmt::format("'{}...'", Printable(text.substr(0, length)));
}

}  // namespace edgemill::graphs
