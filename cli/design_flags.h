#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/values/bindings.h"
#include "cli/command.h"
#include "rtlgen/design.h"

namespace edgemill::cli {

// What every command that builds hardware is told about it.
struct DesignFlags {
  std::string preset;
  std::string schedule_file;
  std::vector<std::string> tunings;
  rtlgen::DesignOptions options;

  rtlgen::DesignOptions Options() const;
};

// What a run is given besides its graph.
struct ValueFlags {
  std::vector<std::string> parameters;
  std::vector<std::string> inputs;

  void ApplyTo(api::Settings& settings, uint64_t seed) const;
};

void AddProgramArgument(CLI::App& command, std::string& program);
void AddDesignFlags(CLI::App& command, DesignFlags& flags);
void AddValueFlags(CLI::App& command, ValueFlags& flags);

// Splits each NAME=VALUE given to `flag`. `value` is what a message calls the second part.
std::vector<std::pair<std::string, std::string>> Assignments(std::string_view flag,
                                                             const std::vector<std::string>& texts,
                                                             std::string_view value = "VALUE");

}  // namespace edgemill::cli
