#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/files.h"
#include "support/installation.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {

// The design that tests/algorithms builds too.
inline const std::string kSmall = " --preset narrow --tune chip_vertices=4096";
inline const std::string kQuick = kSmall + " --quick-build";

// A folder to run commands in. Its graph has gaps among its ids, and a vertex that 10 does not reach.
class Workspace {
 public:
  Workspace() { Write("g.txt", "# From To\n10 20\n10 30\n20 40\n40 50\n7 10\n"); }

  // `line` is split at spaces. It is a command for `env`, with `edgemill` standing for the one under test.
  Command Parse(const std::string& line) const {
    Command command{{"env"}, Path("")};
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      command.arguments.push_back(word == "edgemill" ? (ThisInstallation().libraries / word).string() : word);
    }
    return command;
  }

  Completion Expect(int status, const std::string& line) const {
    Completion done = RunCommand(Parse(line));
    REQUIRE_MESSAGE(done.status == status, line, "\n", done.errors);
    return done;
  }

  // What a command that must end with `status` complains of.
  std::string Complaint(int status, const std::string& line) const { return ComplaintIn(Expect(status, line).errors); }

  // Runs a script that must succeed, with the `edgemill` under test on its path, and returns its output.
  std::string Shell(const std::string& script) const {
    const Completion done = RunCommand(
        {{"bash", "-e", "-o", "pipefail", "-c", "PATH=$0:$PATH\n" + script, ThisInstallation().libraries}, Path("")});
    REQUIRE_MESSAGE(done.status == 0, script, "\n", done.output, done.errors);
    return done.output;
  }

  nlohmann::json Report(int status, const std::string& line) const {
    std::filesystem::remove(Path("report.json"));
    Expect(status, line + " --json report.json");
    return Json("report.json");
  }

  std::filesystem::path Path(const std::string& name) const { return folder_.Path() / name; }
  std::string Read(const std::string& name) const { return ReadFile(Path(name)); }
  nlohmann::json Json(const std::string& name) const { return nlohmann::json::parse(Read(name)); }
  void Write(const std::string& name, const std::string& text) const { WriteFile(Path(name), text); }

 private:
  TemporaryDirectory folder_;
};

}  // namespace edgemill::test
