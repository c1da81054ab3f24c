#include "sim/board/build/toolchain.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "sim/board/build/harness.h"
#include "sim/source_files.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// Generated files are compiled in batches of these sizes, since each compilation has a cost of its own.
constexpr uintmax_t kSmallestBatchBytes = 150'000;
constexpr uintmax_t kLargestBatchBytes = 4'000'000;

unsigned Cores() { return std::max(1U, std::thread::hardware_concurrency()); }

std::string HashWords(const Words& words) {
  Sha256 hash;
  for (const std::string& word : words) hash.AddField(word);
  return hash.Finish();
}

std::string IncludeLine(std::string_view file) { return fmt::format("#include \"{}\"\n", file); }

}  // namespace

struct Toolchain::Batch {
  Words flags;
  std::string source;
  uintmax_t bytes = 0;
};

Toolchain::Toolchain(const BuildOptions& options) : trace_(options.trace), cores_(Cores()) {
  using enum TraceFormat;
  verilator_ = {"--cc", "--no-timing", "--assert", "-Wno-fatal", "-Wno-lint", "--timescale", "1ns/1ps",
                // Random first contents.
                "--x-initial", "unique", "--x-assign", "unique",
                // Beyond this many words, a concatenation becomes a chain of copies that takes quadratic time.
                "--expand-limit", "1024",
                // g++ takes more than linear time over a long function.
                "--output-split", "10000", "--output-split-cfuncs", "1000"};
  if (trace_ != kNone)
    verilator_ = verilator_ + Words{trace_ == kFst ? "--trace-fst" : "--trace", "--trace-max-width", "65536"};
  compiler_ = {"-std=gnu++17", "-w", "-pipe", "-fcf-protection=none", "-fno-stack-protector", "-DVL_TIME_CONTEXT",
               "-DVM_COVERAGE=0", "-DVM_SC=0",
               // The adapter hears of these.
               "-DVL_USER_FINISH", "-DVL_USER_STOP", "-DVL_USER_FATAL", fmt::format("-DVM_TRACE={:d}", trace_ != kNone),
               fmt::format("-DVM_TRACE_VCD={:d}", trace_ == kVcd), fmt::format("-DVM_TRACE_FST={:d}", trace_ == kFst)};
  start_up_ = {"-O0"};
  every_cycle_ = options.optimise ? Words{"-O1", "-fstrict-aliasing"} : start_up_;
  runtime_ = {"-O1"};
  linker_ = {
      "-s",       "-L",      EDGEMILL_SYSTEMC_LIBDIR, std::string("-Wl,-rpath,") + EDGEMILL_SYSTEMC_LIBDIR, "-lsystemc",
      "-pthread", "-latomic"};
  // Newer Verilators need LZ4 too. By this name, older ones link without its development package.
  if (trace_ == kFst) linker_ = linker_ + Words{"-lz", "-l:liblz4.so.1"};

  // `verilator` itself is a Perl script, whose start would be most of the time that a cache hit takes.
  versions_ = HashWords({RunTool({{"verilator_bin", "--version"}, {}, "verilator"}), Run({"g++", "--version"}),
                         Run({"g++", "-dumpmachine"})});
  key_ = HashWords({versions_, HashWords(verilator_), HashWords(compiler_), HashWords(every_cycle_),
                    HashWords(start_up_), HashWords(runtime_), HashWords(linker_), ReadFile(ModelSource("design.h")),
                    ReadFile(ModelSource("adapter.cpp")), ReadFile(ModelSource("part_adapter.cpp"))});
}

fs::path Toolchain::BoardLibrary() { return ThisInstallation().libraries / "libedgemill-board.a"; }
fs::path Toolchain::ModelSource(const char* name) { return ThisInstallation().data / "sim/board/model" / name; }

// Each tool comes in a package of its own name.
std::string Toolchain::Run(const Words& arguments, const fs::path& folder) {
  cores_.acquire();
  const std::unique_ptr<std::counting_semaphore<>, decltype([](auto* cores) { cores->release(); })> core(&cores_);
  return RunTool({arguments, folder, arguments.front()});
}

fs::path Toolchain::BuildOnce(const std::string& source, const Words& flags, const char* input, const char* output) {
  return BuildCached("verilator-runtime", HashWords(compiler_ + flags + Words{versions_, source}),
                     [&](const fs::path& folder) {
                       WriteFile(folder / input, source);
                       Run(Words{"g++"} + compiler_ + flags + includes_ + Words{"-c", input, "-o", output}, folder);
                     });
}

void Toolchain::Prepare() {
  std::string root = Run({"verilator", "--getenv", "VERILATOR_ROOT"});
  root.erase(root.find_last_not_of('\n') + 1);
  includes_ = {"-I" + root + "/include", "-I" + root + "/include/vltstd", "-I" + ThisInstallation().data.string()};
  for (const Words& flags : {every_cycle_, start_up_}) {
    if (headers_.contains(flags)) continue;
    headers_[flags] = std::async(std::launch::async, [this, flags] {
      return BuildOnce(IncludeLine("verilated.h") + IncludeLine("verilated_dpi.h"), flags, "all.h", "all.h.gch") /
             "all.h";
    });
  }
  runtime_object_ = std::async(std::launch::async, [this] {
    std::string source = IncludeLine("verilated.cpp") + IncludeLine("verilated_threads.cpp");
    if (trace_ != TraceFormat::kNone)
      source += IncludeLine(trace_ == TraceFormat::kFst ? "verilated_fst_c.cpp" : "verilated_vcd_c.cpp");
    return BuildOnce(source, runtime_, "runtime.cpp", "runtime.o") / "runtime.o";
  });
}

// Shares the files among batches of like size, one for each core where they are large enough.
std::vector<Toolchain::Batch> Toolchain::PlanBatches(const fs::path& generated) const {
  std::map<Words, std::vector<fs::path>> by_flags;
  for (const fs::path& file : fs::directory_iterator(generated)) {
    const std::string name = file.stem().string();
    const bool runs_once =
        name.ends_with("__Slow") || name.find("__Syms") != std::string::npos || name.ends_with("adapter");
    if (file.extension() == ".cpp") by_flags[runs_once ? start_up_ : every_cycle_].push_back(file);
  }
  std::vector<Batch> batches;
  for (auto& [flags, files] : by_flags) {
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
    // The slowest to compile start first.
    batches.insert(batches.begin(), added.begin(), added.end());
  }
  return batches;
}

// Runs g++ itself, since Verilator's makefiles refuse paths with spaces.
void Toolchain::BuildModel(const rtlgen::Sources& sources, const std::string& name, const char* adapter,
                           const fs::path& folder) {
  const fs::path work = folder / "work", generated = work / "generated";
  Words files;
  for (const auto& [path, text] : sources.files) {
    if (path.ends_with(".vlt")) files.push_back(path);
  }
  Run(Words{"verilator"} + verilator_ +
          Words{"--top-module", kHarnessModule, "--prefix", name, "--Mdir", generated.filename(), "-Irtl"} + files +
          WriteSources(sources, work),
      work);
  WriteFile(generated / adapter, fmt::format("#define VERILATED {0}\n#define VERILATED_HEADER \"{0}.h\"\n{1}", name,
                                             ReadFile(ModelSource(adapter))));

  std::vector<std::future<void>> compilations;
  for (const Batch& batch : PlanBatches(generated)) {
    const std::string source = fmt::format("batch{}.cpp", compilations.size());
    WriteFile(generated / source, batch.source);
    compilations.push_back(std::async(std::launch::async, [&, source, flags = batch.flags] {
      const fs::path headers = std::shared_future(headers_.at(flags)).get();
      Run(Words{"g++"} + compiler_ + flags + includes_ +
              Words{"-include", headers, "-c", source, "-o", folder / (source + ".o")},
          generated);
    }));
  }
  for (std::future<void>& compilation : compilations) compilation.get();
  fs::remove_all(work);
}

void Toolchain::Link(const Words& inputs, const fs::path& executable) {
  Run(Words{"g++"} + includes_ + inputs + Words{runtime_object_.get(), BoardLibrary(), "-o", executable} + linker_);
}

}  // namespace edgemill::sim
