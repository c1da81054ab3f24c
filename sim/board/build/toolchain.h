// Runs Verilator and g++.
#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <mutex>
#include <semaphore>
#include <string>
#include <vector>

#include "sim/board/build/simulator_build.h"

namespace edgemill::sim {

using Words = std::vector<std::string>;

// The tools and their flags, for one simulator. Any number of threads may use it; it runs one tool a core.
class Toolchain {
 public:
  explicit Toolchain(const BuildOptions& options);

  // Stands in a cache key for the tools' versions and all their flags.
  const std::string& Key() const { return key_; }

  // Starts on what every simulator needs, unless it is in the cache. It must come before the other two.
  void Prepare();
  // Verilates the sources as the class `name`, and compiles it with one of the adapters of sim/board/model/. Leaves
  // nothing in the folder but object files.
  void BuildModel(const rtlgen::Sources& sources, const std::string& name, const char* adapter,
                  const std::filesystem::path& folder);
  // `inputs` are object files, and C++ that includes next to nothing.
  void Link(const Words& inputs, const std::filesystem::path& executable);

  static std::filesystem::path ModelSource(const char* name);
  static std::filesystem::path BoardLibrary();

 private:
  struct Batch;

  std::string Run(const Words& arguments, const std::filesystem::path& folder = {});
  std::filesystem::path BuildOnce(const std::string& source, const Words& flags, const char* input, const char* output);
  std::vector<Batch> PlanBatches(const std::filesystem::path& generated) const;

  const TraceFormat trace_;
  Words verilator_, compiler_, every_cycle_, start_up_, runtime_, linker_, includes_;
  std::string versions_, key_;
  std::counting_semaphore<> cores_;
  std::shared_future<std::filesystem::path> runtime_object_;
  std::map<Words, std::shared_future<std::filesystem::path>> headers_;  // Precompiled, by their level of optimisation.
};

}  // namespace edgemill::sim
