#pragma once

#include <filesystem>
#include <functional>
#include <source_location>
#include <string>
#include <vector>

#include "edgemill/support/error.h"
#include "support/process.h"

namespace edgemill::test {

std::filesystem::path SourceRoot();

// The public graphs, found through EDGEMILL_TEST_DATA. A test that reads them carries doctest::skip(!HasTestData()).
bool HasTestData();
std::filesystem::path TestData();

Completion RunEdgemill(std::vector<std::string> arguments);

// What a command printed on standard error, from its first complaint on, without "edgemill: " and the last line break.
std::string ComplaintIn(const std::string& errors);

// The opening lines of a message that goes on to quote a tool, without the last line break.
std::string FirstLines(const std::string& text, int count);

// The message of the error that `action` throws, or "no error".
template <typename Error = UserError>
std::string ErrorFrom(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

// Checks the whole of a message, in which a path inside a temporary folder is written from there. In `expected`,
//   …      stands for any text on one line, where another tool or a growing list decides it;
//   @name  stands for "file:line" of a line that ends in the comment "// @name" in the calling test's own source: the
//          first one from the call on, or else the last. The name may be empty.
void CheckMessage(std::string message, std::string expected,
                  std::source_location call = std::source_location::current());

// The file of a board like xcvu9p, but for its ports' width and its count of channels. It lasts as long as the process.
std::string BoardWith(int port_bits, int channels = 4);

// Likewise for one like u55c, but with ports of 256 bits, pseudo-channels that a small graph overflows, and RAM only on
// the die that is farthest from them.
std::string AwkwardHbmBoard();

// "file:line" of the first line of a file that holds `code`.
std::string PlaceOf(const std::filesystem::path& file, std::string_view code);
// The same for a shipped algorithm.
std::string PlaceInShipped(const std::string& algorithm, std::string_view code);

}  // namespace edgemill::test

// Shows the whole text when the part is missing.
#define CHECK_CONTAINS(text, part)                       \
  do {                                                   \
    const std::string checked_text{text};                \
    INFO(checked_text);                                  \
    CHECK(checked_text.find(part) != std::string::npos); \
  } while (false)
