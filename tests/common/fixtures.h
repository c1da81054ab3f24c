#pragma once

#include <filesystem>
#include <functional>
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

}  // namespace edgemill::test

// Shows the whole text when the part is missing.
#define CHECK_CONTAINS(text, part)                       \
  do {                                                   \
    const std::string checked_text{text};                \
    INFO(checked_text);                                  \
    CHECK(checked_text.find(part) != std::string::npos); \
  } while (false)
