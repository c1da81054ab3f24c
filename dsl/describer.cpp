#include "dsl/describer.h"

#include <fmt/format.h>

#include <cstring>
#include <iterator>
#include <mutex>
#include <regex>
#include <set>
#include <sstream>

#include "dsl/record.h"
#include "edgemill/support/error.h"
#include "ir/program_json.h"
#include "support/cache.h"
#include "support/file_guard.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/progress.h"

namespace edgemill::dsl {
namespace fs = std::filesystem;
namespace {

using Arguments = std::vector<std::string>;

// Linked with --wrap=main, so that a file may keep a main of its own for use as a library. It also stands before the C
// library's ways to open a file, to learn what Describe reads.
constexpr std::string_view kMainSource = R"(
namespace edgemill {
class Program;
namespace dsl { int DescriberMain(char**, void (*)(Program&)); void NoteOpened(const char*); }
}
[[gnu::weak]] void Describe(edgemill::Program&);
extern "C" int __wrap_main(int, char** arguments) { return edgemill::dsl::DescriberMain(arguments, Describe); }

// Other libraries open files as they start, before ours is ready to hear of it.
static bool is_watching = false;
[[gnu::constructor(101)]] static void StartWatching() { is_watching = true; }

extern "C" void* dlsym(void*, const char*);
#define WATCH(Result, name, parameters, arguments)                                                  \
  extern "C" Result watched_##name parameters __asm__(#name);                                       \
  Result watched_##name parameters {                                                                \
    if (is_watching) edgemill::dsl::NoteOpened(path);                                               \
    return reinterpret_cast<Result(*) parameters>(dlsym(reinterpret_cast<void*>(-1), #name)) arguments; \
  }
WATCH(void*, fopen, (const char* path, const char* mode), (path, mode))
WATCH(void*, fopen64, (const char* path, const char* mode), (path, mode))
WATCH(void*, freopen, (const char* path, const char* mode, void* stream), (path, mode, stream))
WATCH(void*, freopen64, (const char* path, const char* mode, void* stream), (path, mode, stream))
WATCH(int, open, (const char* path, int flags, unsigned mode), (path, flags, mode))
WATCH(int, open64, (const char* path, int flags, unsigned mode), (path, flags, mode))
)";

// A describer answers in one of these files, since its standard streams are the user's.
constexpr const char* kProgramFile = "program.json";
constexpr const char* kInputsFile = "inputs";  // Each path ends in a zero byte.
constexpr const char* kUserErrorFile = "user-error";
constexpr const char* kInternalErrorFile = "internal-error";

constexpr std::chrono::seconds kMostTime{30};
constexpr uint64_t kMostGigabytes = 2;

Arguments Compiler() {
  const char* chosen = std::getenv("CXX");
  std::istringstream words(chosen == nullptr ? "" : chosen);
  Arguments arguments(std::istream_iterator<std::string>(words), {});
  if (arguments.empty()) arguments = {"c++"};
  arguments.insert(arguments.end(), {"-std=c++20", "-ffp-contract=off", "-Wfatal-errors", "-Werror=return-type",
                                     "-I" + ThisInstallation().include.string()});
  return arguments;
}

// The compiler runs in the file's folder, so the user's headers have the same names wherever that folder lies.
Completion Compile(const fs::path& source, const Arguments& options) {
  const std::string name = source.filename();
  Arguments arguments = Compiler();
  arguments.push_back(std::isalnum(static_cast<unsigned char>(name.front())) != 0 ? name : "./" + name);
  arguments.insert(arguments.end(), options.begin(), options.end());
  return RunCommand({arguments, source.parent_path(), "g++"});
}

// If a header is missing the list is short, and the real compilation says why.
std::string ListHeaders(const fs::path& source) {
  std::istringstream lines(Compile(source, {"-M", "-H"}).errors);
  std::set<std::string> headers;
  for (std::string line; std::getline(lines, line);) {
    const size_t depth = line.find_first_not_of('.');
    if (depth > 0 && depth != std::string::npos && line[depth] == ' ')
      headers.insert(line.substr(depth + (line.compare(depth, 3, " ./") == 0 ? 3 : 1)));
  }
  return fmt::format("{}", fmt::join(headers, "\n"));
}

std::string SourceKey(const fs::path& source) {
  Sha256 hash;
  hash.AddField(Version()).AddField(kMainSource).AddField(ThisInstallation().libraries.string());
  for (const std::string& argument : Compiler()) hash.AddField(argument);
  return hash.AddField(source.filename().string()).AddField(ReadFile(source)).Finish();
}

std::string DescriberKey(const fs::path& source, const std::string& headers) {
  Sha256 hash;
  hash.AddField(SourceKey(source));
  std::istringstream lines(headers);
  for (std::string header; std::getline(lines, header);) {
    const fs::path path = source.parent_path() / header;
    hash.AddField(header).AddField(fs::exists(path) ? "=" + ReadFile(path) : "missing");
  }
  return hash.Finish();
}

// The language's own compile-time errors arise in its headers, so the remedy and the user's line are put together.
std::string Headline(const fs::path& source, const std::string& errors) {
  // In the words of GCC, and then of Clang.
  static const std::regex kAssertion("static assertion failed(?: due to requirement '.*')?: (.*)");
  static const std::regex kOrigin(R"((.*:\d+):\d+:(?:   required from| note: .* requested) here)");
  std::string remedy, place;
  std::istringstream lines(errors);
  constexpr size_t kLongestLine = 2000;  // Matching takes stack for each character.
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (line.size() > kLongestLine) continue;
    if (remedy.empty() && std::regex_search(line, match, kAssertion)) remedy = match[1];
    if (std::regex_match(line, match, kOrigin)) place = match[1];
  }
  if (remedy.empty() || place.empty()) return source.string() + " does not compile:";
  return fmt::format("{}: {}\nThe compiler said:", place, remedy);
}

void Build(const fs::path& source, const fs::path& folder) {
  const std::string libraries = ThisInstallation().libraries;
  WriteFile(folder / "main.cpp", kMainSource);
  const Completion done =
      Compile(source, {folder / "main.cpp", "-o", folder / "describer", "-Wl,--wrap=main", "-s", "-L" + libraries,
                       "-ledgemill", "-ldl", "-Xlinker", "-rpath", "-Xlinker", libraries});
  if (done.status != 0) throw UserError(Headline(source, done.errors) + "\n" + done.errors);
  fmt::print(stderr, "{}", done.errors);
}

// A describer's list, which any thread may add to, even before main or after it.
struct OpenedFiles {
  static OpenedFiles& All() {
    static OpenedFiles& files = *new OpenedFiles;
    return files;
  }

  std::mutex mutex;
  std::string paths;
};

}  // namespace

fs::path BuildDescriber(const fs::path& source) {
  // The headers that this text included last time spare a run of the preprocessor.
  if (const auto list = FindCached("program-headers", SourceKey(source))) {
    if (const auto found = FindCached("describers", DescriberKey(source, ReadFile(*list / "headers"))))
      return *found / "describer";
  }

  const Progress progress("Compiling " + source.filename().string());
  const std::string headers = ListHeaders(source);
  const std::string key = DescriberKey(source, headers);
  const fs::path folder = BuildCached("describers", key, [&](const fs::path& fresh) {
    Build(source, fresh);
    if (DescriberKey(source, headers) != key) {
      throw UserError(fmt::format("{} changed while it was being compiled; run again", source.string()));
    }
  });
  RebuildCached("program-headers", SourceKey(source),
                [&](const fs::path& list) { WriteFile(list / "headers", headers); });
  return folder / "describer";
}

std::string RunDescriber(const fs::path& describer, const fs::path& source) {
  const Progress progress("Running Describe in " + source.filename().string());
  const TemporaryDirectory answers;
  const fs::path folder = fs::absolute(answers.Path());
  const Completion done = RunWithin({kMostTime, kMostGigabytes << 30}, {{describer, source.filename(), folder}});
  if (done.excess != Excess::kNone) {
    throw UserError(
        fmt::format("{}: Describe was stopped after {}. It only records the program, so look for a C++ loop that never "
                    "ends; a loop that runs on the graph is Repeat or RepeatUntil",
                    source.string(),
                    done.excess == Excess::kTime ? fmt::format("{} seconds", kMostTime.count())
                                                 : fmt::format("taking {} GB of memory", kMostGigabytes)));
  }
  fmt::print(stderr, "{}{}", done.output, done.errors);
  if (fs::exists(folder / kUserErrorFile)) throw UserError(ReadFile(folder / kUserErrorFile));
  if (fs::exists(folder / kInternalErrorFile)) throw InternalError(ReadFile(folder / kInternalErrorFile));
  if (done.status == 0 && fs::exists(folder / kProgramFile)) {
    std::istringstream inputs(ReadFile(folder / kInputsFile));
    for (std::string input; std::getline(inputs, input, '\0');) NoteInput(input);
    return ReadFile(folder / kProgramFile);
  }

  constexpr int kSignalled = 128;
  const std::string how = done.status > kSignalled ? fmt::format("crashed ({})", strsignal(done.status - kSignalled))
                                                   : fmt::format("exited with status {}", done.status);
  throw UserError(
      fmt::format("{}: the program's C++ {} while describing it; Describe must return normally", source.string(), how));
}

void NoteOpened(const char* path) {
  if (path == nullptr) return;
  std::error_code ignored;
  OpenedFiles& files = OpenedFiles::All();
  const std::lock_guard lock(files.mutex);
  files.paths += fs::absolute(path, ignored).string() + '\0';
}

int DescriberMain(char** arguments, void (*describe)(Program&)) {
  const fs::path source = arguments[1];
  const fs::path folder = arguments[2];
  try {
    if (describe == nullptr) {
      throw UserError(source.string() +
                      ": define the program as `void Describe(edgemill::Program& program)`, outside "
                      "any namespace and not static");
    }
    const ir::Program program = Record(source.stem(), describe);
    WriteFile(folder / kInputsFile, std::string(OpenedFiles::All().paths));
    WriteFile(folder / kProgramFile, ir::ProgramToJson(program));
    return 0;
  } catch (const UserError& error) {
    WriteFile(folder / kUserErrorFile, error.what());
  } catch (const InternalError& error) {
    WriteFile(folder / kInternalErrorFile, error.what());
  } catch (const std::exception& error) {
    WriteFile(folder / kUserErrorFile, fmt::format("{}: Describe threw an exception: {}; Describe must return normally",
                                                   source.string(), error.what()));
  }
  return 1;
}

}  // namespace edgemill::dsl
