// Templates stop elaboration on a parameter that they cannot serve.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <iterator>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

TEST_CASE("every check of a parameter fires, and none does on the defaults") {
  std::map<std::string, std::filesystem::path> templates;
  std::vector<std::string> icarus{"iverilog", "-g2005", "-tnull"};
  for (const char* folder : {"arithmetic", "clocks", "engine", "errands", "frontier", "host", "scheduled", "stream"}) {
    icarus.insert(icarus.end(), {"-y", SourceRoot() / "templates" / folder});
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(icarus.back()))
      templates[file.stem()] = file;
  }
  const auto elaborate = [&](const std::string& module, const std::vector<std::string>& parameters) {
    Command command{icarus, {}, "iverilog"};
    for (const std::string& parameter : parameters) command.arguments.push_back("-P" + module + "." + parameter);
    command.arguments.push_back(templates.at(module));
    return RunCommand(command).errors;
  };

  std::set<std::string> untried;
  const std::regex check(R"((\w+) stop \(\))");
  for (const auto& [module, file] : templates) {
    const std::string text = ReadFile(file);
    const std::string complaints = elaborate(module, {});
    for (std::sregex_token_iterator name(text.begin(), text.end(), check, 1), end; name != end; ++name) {
      untried.insert(module + " " + name->str());
      CHECK_MESSAGE(complaints.find(name->str()) == std::string::npos, module);
    }
  }

  std::istringstream cases(ReadFile(SourceRoot() / "tests/templates/bad_parameters.txt"));
  for (std::string line; std::getline(cases, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream stream(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    INFO(line);
    CHECK_CONTAINS(elaborate(words.front(), {words.begin() + 1, words.end() - 1}),
                   "Unknown module type: " + words.back());
    untried.erase(words.front() + " " + words.back());
  }
  CHECK(fmt::to_string(fmt::join(untried, ", ")) == "");
}

}  // namespace
}  // namespace edgemill::test
