#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/flow.h"
#include "cli/commands.h"

namespace edgemill::cli {

// What every command that builds hardware is told about it.
struct DesignFlags {
  std::string preset;
  std::string schedule_file;
  std::vector<std::string> tunings;
  std::vector<std::string> replacements;
  rtlgen::DesignOptions options;

  api::HardwareChoices Choices() const;
};

void AddProgramArgument(CLI::App& command, std::string& program);
void AddDesignFlags(CLI::App& command, DesignFlags& flags);
// What a run is given besides its graph.
void AddValueFlags(CLI::App& command, api::Settings& settings);
CLI::Option* AddIterationLimit(CLI::App& command, api::Settings& settings, const std::string& by_default = "");

// Splits each NAME=VALUE given to `flag`. `value` is what a message calls the second part.
std::vector<std::pair<std::string, std::string>> Assignments(std::string_view flag,
                                                             const std::vector<std::string>& texts,
                                                             std::string_view value = "VALUE");

}  // namespace edgemill::cli
