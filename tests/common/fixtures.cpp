#include "fixtures.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>

#include "support/files.h"
#include "support/installation.h"
#include "support/json.h"
#include "target/board_json.h"

namespace edgemill::test {
namespace fs = std::filesystem;
namespace {

// Of the first line from `first_line` on that holds `code`, or else of the last that does.
std::string FindPlace(const fs::path& file, std::string_view code, uint32_t first_line) {
  std::ifstream lines(file);
  uint32_t found = 0;
  uint32_t number = 0;
  for (std::string line; found < first_line && std::getline(lines, line);) {
    ++number;
    if ((line + "\n").find(code) != std::string::npos) found = number;
  }
  REQUIRE_MESSAGE(found != 0, file.string(), " does not hold ", std::string(code));
  return file.filename().string() + ":" + std::to_string(found);
}

bool Matches(std::string_view text, std::string_view pattern) {
  constexpr std::string_view kAny = "…";
  const size_t gap = pattern.find(kAny);
  if (gap == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  for (size_t end = gap; end <= std::min(text.find('\n', gap), text.size()); ++end) {
    if (Matches(text.substr(end), pattern.substr(gap + kAny.size()))) return true;
  }
  return false;
}

}  // namespace

std::filesystem::path SourceRoot() { return EDGEMILL_SOURCE_ROOT; }

std::filesystem::path TestData() {
  const char* folder = std::getenv("EDGEMILL_TEST_DATA");
  return folder == nullptr ? "" : folder;
}

bool HasTestData() { return !TestData().empty(); }

Completion RunEdgemill(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ThisInstallation().libraries / "edgemill");
  return RunCommand({arguments});
}

std::string ComplaintIn(const std::string& errors) {
  const std::string name = "edgemill: ";
  const size_t start = errors.find(name);
  REQUIRE_MESSAGE((start != std::string::npos && errors.ends_with('\n')), errors);
  return errors.substr(start + name.size(), errors.size() - start - name.size() - 1);
}

std::string FirstLines(const std::string& text, int count) {
  size_t end = text.find('\n');
  while (--count > 0 && end != std::string::npos) end = text.find('\n', end + 1);
  return text.substr(0, end);
}

void CheckMessage(std::string message, std::string expected, std::source_location call) {
  const std::string temporary = fs::temp_directory_path() / "edgemill-";
  const size_t length = temporary.size() + std::string_view("XXXXXX/").size();
  for (size_t at = 0; (at = message.find(temporary, at)) != std::string::npos; ++at) {
    if (message.substr(at, length).ends_with('/')) message.erase(at, length);
  }
  const std::string_view compiled_as = call.file_name();
  const fs::path source = SourceRoot() / compiled_as.substr(compiled_as.rfind("tests/"));
  for (size_t at = 0; (at = expected.find('@')) != std::string::npos;) {
    const std::string marker =
        expected.substr(at, expected.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at + 1) - at);
    expected.replace(at, marker.size(), FindPlace(source, "// " + marker + "\n", call.line()));
  }
  CHECK_MESSAGE(Matches(message, expected), source.string(), ":", call.line(), "\nexpected: ", expected,
                "\n   found: ", message);
}

std::string PlaceOf(const fs::path& file, std::string_view code) { return FindPlace(file, code, 1); }

std::string PlaceInShipped(const std::string& algorithm, std::string_view code) {
  return PlaceOf(SourceRoot() / "algorithms" / (algorithm + ".cpp"), code);
}

std::string BoardWith(int port_bits, int channels) {
  static const TemporaryDirectory folder;
  target::Board board = target::LoadBoard("xcvu9p");
  board.beat.bits = port_bits;
  board.channels.resize(channels, board.channels.front());
  for (int channel = 0; channel < channels; ++channel) board.channels[channel].name = "bank" + std::to_string(channel);
  const std::filesystem::path file =
      folder.Path() / (std::to_string(channels) + "x" + std::to_string(port_bits) + ".json");
  WriteFile(file, PrintJson(ToJson(board)));
  return file;
}

std::string AwkwardHbmBoard() {
  static const TemporaryDirectory folder;
  target::Board board = target::LoadBoard("u55c");
  board.beat.bits = 256;
  for (target::Channel& channel : board.channels) channel.bytes = 32 << 10;
  for (const size_t die : {0, 1}) board.dies[die].bram36 = board.dies[die].uram = 0;
  WriteFile(folder.Path() / "hbm.json", PrintJson(ToJson(board)));
  return folder.Path() / "hbm.json";
}

}  // namespace edgemill::test
