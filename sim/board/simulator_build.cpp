#include "sim/board/simulator_build.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "edgemill/support/error.h"
#include "sim/board/harness.h"
#include "sim/source_files.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/progress.h"

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

constexpr const char* kSharedCode = "shared_code.vlt";

// Every flag of Verilator and g++. All are part of the cache key.
struct Flags {
  Words verilator = {"--cc", "--no-timing", "-Wno-fatal", "-Wno-lint", "--timescale", "1ns/1ps",
                     // Random first contents.
                     "--x-initial", "unique", "--x-assign", "unique",
                     // Beyond this many words, a concatenation becomes a chain of copies that takes quadratic time.
                     "--expand-limit", "1024",
                     // g++ takes more than linear time over a long function.
                     "--output-split", "10000", "--output-split-cfuncs", "1000"};
  Words compiler = {"-std=gnu++17",
                    "-w",
                    "-pipe",
                    "-fcf-protection=none",
                    "-fno-stack-protector",
                    "-DVL_TIME_CONTEXT",
                    "-DVM_COVERAGE=0",
                    "-DVM_SC=0",
                    "-DVM_TRACE_FST=0"};
  Words every_cycle = {"-O1", "-fstrict-aliasing"};
  Words start_up = {"-O0"};
  Words runtime = {"-O1"};
  Words linker = {
      "-s",       "-L",      EDGEMILL_SYSTEMC_LIBDIR, std::string("-Wl,-rpath,") + EDGEMILL_SYSTEMC_LIBDIR, "-lsystemc",
      "-pthread", "-latomic"};

  explicit Flags(const BuildOptions& options) {
    if (!options.optimise) every_cycle = start_up;
    if (options.channels > 1) verilator.push_back(kSharedCode);
    if (options.trace) verilator.push_back("--trace");
    for (const char* macro : {"VM_TRACE", "VM_TRACE_VCD"})
      compiler.push_back(fmt::format("-D{}={:d}", macro, options.trace));
  }
};

// Each compilation spends a second on Verilator's headers, so generated files are compiled in batches of these sizes.
constexpr uintmax_t kSmallestBatchBytes = 400'000;
constexpr uintmax_t kLargestBatchBytes = 4'000'000;

constexpr const char* kExecutable = "simulator";
constexpr const char* kRuntimeObject = "runtime.o";
constexpr const char* kGenerated = "generated";

fs::path BoardLibrary() { return ThisInstallation().libraries / "libedgemill-board.a"; }
fs::path ModelSource(const char* name) { return ThisInstallation().data / "sim/board/model" / name; }
unsigned Cores() { return std::max(1U, std::thread::hardware_concurrency()); }

std::string RunVerilator(const Words& arguments, const fs::path& folder = {}) {
  return RunTool({Words{"verilator"} + arguments, folder, "verilator"});
}

std::string RunCompiler(const Words& arguments, const fs::path& folder = {}) {
  return RunTool({Words{"g++"} + arguments, folder, "g++"});
}

std::string HashWords(const Words& words) {
  Sha256 hash;
  for (const std::string& word : words) hash.AddField(word);
  return hash.Finish();
}

Words ToolVersions() {
  // `verilator` itself is a Perl script, whose start would be most of the time that a cache hit takes.
  return {RunTool({{"verilator_bin", "--version"}, {}, "verilator"}), RunCompiler({"--version"}),
          RunCompiler({"-dumpmachine"})};
}

Words IncludeFlags() {
  std::string root = RunVerilator({"--getenv", "VERILATOR_ROOT"});
  root.erase(root.find_last_not_of('\n') + 1);
  return {"-I" + root + "/include", "-I" + root + "/include/vltstd", "-I" + ThisInstallation().data.string()};
}

std::string IncludeLine(std::string_view file) { return fmt::format("#include \"{}\"\n", file); }

fs::path BuildRuntime(const Flags& flags, const Words& includes, bool trace) {
  const std::string source = IncludeLine("verilated.cpp") + IncludeLine("verilated_threads.cpp") +
                             (trace ? IncludeLine("verilated_vcd_c.cpp") : "");
  const std::string key = HashWords(ToolVersions() + flags.compiler + flags.runtime + Words{source});
  return BuildCached("verilator-runtime", key,
                     [&](const fs::path& folder) {
                       WriteFile(folder / "runtime.cpp", source);
                       RunCompiler(
                           flags.compiler + flags.runtime + includes + Words{"-c", "runtime.cpp", "-o", kRuntimeObject},
                           folder);
                     }) /
         kRuntimeObject;
}

struct Batch {
  Words flags;
  std::string source;
  uintmax_t bytes = 0;
};

// Shares the files among batches of like size, one for each core where they are large enough.
void AddBatches(std::vector<fs::path> files, const Words& flags, std::vector<Batch>& batches) {
  if (files.empty()) return;
  uintmax_t bytes = 0;
  for (const fs::path& file : files) bytes += fs::file_size(file);
  const uintmax_t count =
      std::max(std::min<uintmax_t>(Cores(), bytes / kSmallestBatchBytes), bytes / kLargestBatchBytes + 1);
  std::vector<Batch> added(std::min<uintmax_t>(count, files.size()), Batch{flags});
  std::ranges::sort(files, std::greater{}, [](const fs::path& file) { return std::pair(fs::file_size(file), file); });
  for (const fs::path& file : files) {
    Batch& smallest = *std::ranges::min_element(added, {}, &Batch::bytes);
    smallest.source += IncludeLine(file.filename().string());
    smallest.bytes += fs::file_size(file);
  }
  batches.insert(batches.end(), added.begin(), added.end());
}

std::vector<Batch> PlanBatches(const fs::path& generated, const Flags& flags) {
  std::vector<fs::path> every_cycle;
  std::vector<fs::path> start_up;
  for (const fs::path& file : fs::directory_iterator(generated)) {
    if (file.extension() != ".cpp") continue;
    const std::string name = file.stem().string();
    const bool runs_once = name.ends_with("__Slow") || name.find("__Syms") != std::string::npos;
    (runs_once && flags.start_up != flags.every_cycle ? start_up : every_cycle).push_back(file);
  }
  std::vector<Batch> batches;
  AddBatches(every_cycle, flags.every_cycle, batches);
  AddBatches(start_up, flags.start_up, batches);
  return batches;
}

// Runs g++ itself, since Verilator's makefiles refuse paths with spaces. Returns the object files.
Words CompileBatches(const std::vector<Batch>& batches, const Words& flags, const fs::path& folder,
                     Progress& progress) {
  Words objects(batches.size());
  std::atomic<size_t> next = 0;
  std::atomic<size_t> finished = 0;
  const auto work = [&] {
    for (size_t index = next++; index < batches.size(); index = next++) {
      progress.SetDetail(fmt::format("compiling, {} of {} parts done", finished.load(), batches.size()));
      const std::string source = fmt::format("batch{}.cpp", index);
      objects[index] = source + ".o";
      WriteFile(folder / source, batches[index].source);
      RunCompiler(flags + batches[index].flags + Words{"-c", source, "-o", objects[index]}, folder);
      ++finished;
    }
  };
  std::vector<std::future<void>> workers(std::min<size_t>(Cores(), batches.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return objects;
}

void Build(const rtlgen::Sources& harnessed, const BuildOptions& options, const fs::path& entry) {
  Progress progress("Building the simulator");
  const Flags flags(options);
  const Words includes = IncludeFlags();
  auto runtime = std::async(std::launch::async, BuildRuntime, flags, includes, options.trace);

  progress.SetDetail("running Verilator");
  const fs::path work = entry / "work";
  const Words modules = WriteSources(harnessed, work);
  RunVerilator(
      flags.verilator + Words{"--top-module", harnessed.top, "--prefix", "Vharness", "--Mdir", kGenerated} + modules,
      work);

  const fs::path generated = work / kGenerated;
  fs::copy_file(ModelSource("adapter.cpp"), generated / "adapter.cpp");
  const Words objects = CompileBatches(PlanBatches(generated, flags), flags.compiler + includes, generated, progress);
  RunCompiler(objects + Words{runtime.get(), BoardLibrary(), "-o", entry / kExecutable} + flags.linker, generated);
  fs::remove_all(work);
}

}  // namespace

fs::path BuildSimulator(const rtlgen::Sources& sources, const BuildOptions& options) {
  if (options.channels == 0) throw InternalError("a design needs at least one memory channel");
  rtlgen::Sources harnessed{kHarnessModule, sources.files};
  harnessed.files[fmt::format("{}.sv", kHarnessModule)] =
      HarnessVerilog(sources.top, options.channels, options.has_port_clock);
  harnessed.files[kSharedCode] = ReadFile(ModelSource(kSharedCode));

  const Flags flags(options);
  Sha256 key;
  HashSources(harnessed, key);
  for (const Words& words : {ToolVersions(), flags.verilator, flags.compiler, flags.every_cycle, flags.start_up,
                             flags.runtime, flags.linker}) {
    key.AddField(HashWords(words));
  }
  for (const fs::path& file : {BoardLibrary(), ModelSource("adapter.cpp"), ModelSource("design.h")})
    key.AddField(ReadFile(file));
  return BuildCached("simulators", key.Finish(), [&](const fs::path& entry) { Build(harnessed, options, entry); }) /
         kExecutable;
}

}  // namespace edgemill::sim
