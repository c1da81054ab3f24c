#include <doctest/doctest.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "support/cache.h"
#include "support/change_folder.h"
#include "support/files.h"
#include "support/hash.h"
#include "tests/common/fixtures.h"

namespace edgemill {
namespace fs = std::filesystem;

namespace {

void InChild(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  waitpid(child, nullptr, 0);
}

}  // namespace

TEST_CASE("a folder is whole wherever its change is killed") {
  const TemporaryDirectory parent;
  const fs::path folder = parent.Path() / "design";
  const auto change_to = [&](const std::string& text, int writes_before_kill) {
    const auto apply = [&](const fs::path& place) {
      for (const char* name : {"a", "b"}) {
        WriteFile(place / name, text);
        if (--writes_before_kill == 0) raise(SIGKILL);
      }
    };
    ChangeFolder(folder, {apply, [](const fs::path&, const fs::path& name) { return name == "a" || name == "b"; }});
  };
  InChild([&] { change_to("old", 1); });
  CHECK(!fs::exists(folder));
  for (const auto& [writes, left] : {std::pair{1, "oldold"}, {2, "oldold"}, {3, "newnew"}, {4, "newnew"}}) {
    change_to("old", 0);
    CHECK(std::distance(fs::directory_iterator(parent.Path()), {}) == 1);
    if (writes == 1) WriteFile(folder / "mine", "kept");
    InChild([&, count = writes] { change_to("new", count); });
    CHECK(ReadFile(folder / "a") + ReadFile(folder / "b") == left);
    CHECK(ReadFile(folder / "mine") == "kept");
  }
}

TEST_CASE("what others write into a folder during a change, or into what a killed one left, is kept") {
  const TemporaryDirectory parent;
  const fs::path folder = parent.Path() / "design";
  fs::create_directory(folder);
  WriteFile(folder / "notes", "first");
  fs::last_write_time(folder / "notes", fs::file_time_type::clock::now() - std::chrono::hours(1));
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const auto none = [](const fs::path&, const fs::path&) { return false; };
  int steps = 0;
  ChangeFolder(folder, {[&](const fs::path&) {
                          fs::create_directory(folder / "logs");
                          WriteFile(folder / "logs" / std::to_string(++steps), "");
                          if (steps == 2) WriteFile(folder / "notes", "second");
                        },
                        none});
  CHECK(fs::exists(folder / "logs/1"));
  CHECK(fs::exists(folder / "logs/2"));
  CHECK(ReadFile(folder / "notes") == "second");

  InChild([&] {
    ChangeFolder(folder, {[&](const fs::path&) {
                            if (++steps == 4) raise(SIGKILL);
                          },
                          none});
  });
  WriteFile(parent.Path() / ".design.edgemill-twin/later", "precious");
  ChangeFolder(folder, {[](const fs::path&) {}, none});
  CHECK(ReadFile(folder / "later") == "precious");
  CHECK(fs::is_fifo(folder / "pipe"));
  CHECK(std::distance(fs::directory_iterator(parent.Path()), {}) == 1);
}

TEST_CASE("a failed write leaves the earlier file and nothing else") {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "values.csv", "earlier");
  CHECK_THROWS(WriteFile(folder.Path() / "values.csv", [](std::ostream&) { throw UserError("half way"); }));
  CHECK(ReadFile(folder.Path() / "values.csv") == "earlier");
  CHECK(std::distance(fs::directory_iterator(folder.Path()), {}) == 1);
}

TEST_CASE("SHA-256 gives the published digest, and fields do not run together") {
  CHECK(Sha256().Add(std::as_bytes(std::span("abc", 3))).Finish().starts_with("ba7816bf8f01cfea"));
  CHECK(Sha256().AddField("ab").AddField("c").Finish() != Sha256().AddField("a").AddField("bc").Finish());
}

TEST_CASE("arguments reach a program as text, and a missing one is named with its package") {
  CHECK(RunTool({{"echo", "$HOME; *"}}) == "$HOME; *\n");
  test::CheckMessage(test::ErrorFrom<ToolError>([] {
                       RunTool({{"no-such-tool"}, {}, "some-package"});
                     }),
                     "cannot run no-such-tool: No such file or directory; install the package some-package");
  test::CheckMessage(test::ErrorFrom<ToolError>([] { RunTool({{"false"}}); }), "false failed with status 1:\n");
}

TEST_CASE("a program is stopped at its allowance of time, and at that of memory or of printing") {
  using namespace std::chrono_literals;
  constexpr uint64_t kBytes = 20 << 20;
  CHECK(RunWithin({20ms, kBytes}, {{"sleep", "1000"}}).excess == Excess::kTime);
  CHECK(RunWithin({1000s, kBytes}, {{"tail", "/dev/zero"}}).excess == Excess::kMemory);
  CHECK(RunWithin({1000s, kBytes}, {{"yes"}}).excess == Excess::kMemory);
  const Completion done = RunWithin({1000s, kBytes}, {{"echo", "in time"}});
  CHECK(done.excess == Excess::kNone);
  CHECK(done.output == "in time\n");
}

TEST_CASE("neither a child nor its own children outlive us, even if they ignore SIGTERM") {
  for (const bool is_killed : {true, false}) {
    // They all hold this pipe, so it ends when the last of them does.
    std::array<int, 2> ends{};
    REQUIRE(pipe2(ends.data(), O_CLOEXEC) == 0);
    char letter = 0;
    InChild([&] {
      const ChildProcess child({{"sh", "-c", "trap '' TERM; sleep 1000 & echo; wait"}}, {.output = ends[1]});
      if (read(ends[0], &letter, 1) == 1 && is_killed) raise(SIGKILL);
    });
    close(ends[1]);
    pollfd end{ends[0], POLLIN, 0};
    REQUIRE(poll(&end, 1, 60'000) == 1);
    CHECK(read(ends[0], &letter, 1) == 0);
    close(ends[0]);
  }
}

TEST_CASE("the cache") {
  const TemporaryDirectory folder;
  setenv("EDGEMILL_CACHE", folder.Path().c_str(), 1);

  SUBCASE("builds an entry once for two users at a time") {
    std::atomic<int> builds = 0;
    const auto use = [&] {
      const fs::path entry = BuildCached("kind", "key", [&](const fs::path& into) {
        ++builds;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        WriteFile(into / "result", "whole");
      });
      CHECK(ReadFile(entry / "result") == "whole");
    };
    {
      const std::jthread first(use);
      const std::jthread second(use);
    }
    CHECK(builds == 1);
  }

  SUBCASE("builds a damaged entry again") {
    int builds = 0;
    const auto use = [&] {
      return BuildCached("kind", "key", [&](const fs::path& into) {
        ++builds;
        WriteFile(into / "result", "whole");
      });
    };
    const fs::path entry = use();
    const std::vector<std::function<void()>> damages{[&] { WriteFile(entry / "result", "whale"); },
                                                     [&] { fs::remove(entry / "result"); },
                                                     [&] { WriteFile(entry / ".seal", ""); },
                                                     [&] {
                                                       fs::remove_all(entry);
                                                       WriteFile(entry, "a file");
                                                     }};
    for (const auto& damage : damages) {
      damage();
      CHECK(ReadFile(use() / "result") == "whole");
    }
    use();
    CHECK(builds == 5);
  }

  SUBCASE("stays within its limit, less what is in use, by dropping what was used longest ago") {
    setenv("EDGEMILL_CACHE_GB", "0.0000035", 1);
    const auto key = [](char digit) { return std::string(64, digit); };
    const auto use = [&](char digit) {
      BuildCached("kind", key(digit), [](const fs::path& into) { WriteFile(into / "result", std::string(1000, 'x')); });
    };
    const auto kept = [&] {
      std::string digits;
      for (const char digit : std::string("012345"))
        digits.append(fs::exists(folder.Path() / "kind" / key(digit)) ? 1 : 0, digit);
      return digits;
    };
    use('0');
    InChild([&] { BuildCached("kind", key('5'), [](const fs::path&) { raise(SIGKILL); }); });
    for (const char digit : {'1', '2', '1', '3'}) {
      // Files' dates move in ticks.
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      InChild([&] { use(digit); });
    }
    CHECK(kept() == "013");
    CHECK(CacheBytes() <= CacheLimit());
    ClearCache();
    CHECK(kept() == "0");
    CHECK(std::distance(fs::directory_iterator(folder.Path() / "kind"), {}) == 2);
    unsetenv("EDGEMILL_CACHE_GB");
  }

  SUBCASE("takes nothing from a build that was killed") {
    InChild([] {
      BuildCached("kind", "key", [](const fs::path& into) {
        WriteFile(into / "half", "");
        raise(SIGKILL);
      });
    });
    CHECK(!FindCached("kind", "key"));
    const fs::path entry = BuildCached("kind", "key", [](const fs::path& into) { WriteFile(into / "result", ""); });
    CHECK(fs::exists(entry / "result"));
    CHECK(!fs::exists(entry / "half"));
  }
}

}  // namespace edgemill
