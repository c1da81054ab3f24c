// Flags that several commands share, besides those of design_flags.h.
#pragma once

#include <CLI/CLI.hpp>
#include <list>

#include "api/run/run.h"
#include "cli/commands.h"
#include "graphs/options.h"
#include "support/file_guard.h"
#include "support/files.h"

namespace edgemill::cli {

// The flags that say how to read a graph. The graph's own argument is the caller's to add.
void AddGraphFlags(CLI::App& command, graphs::ReadOptions& options);

// The one of them that a download needs.
void AddSnapUrlFlag(CLI::App& command, graphs::ReadOptions& options);

// A flag whose value is one of some names.
template <typename Target, typename Value>
void AddChoice(CLI::App& command, const std::string& flag, Target& target, const std::map<std::string, Value>& choices,
               const std::string& help) {
  const auto choose = [&target, choices](const std::string& name) { target = choices.at(name); };
  command.add_option_function<std::string>(flag, choose, help)->check(CLI::IsMember(choices));
}

// For a command that measures designs.
template <typename Target>
void AddBackendChoice(CLI::App& command, Target& backend, const std::string& help) {
  AddChoice(command, "--backend", backend,
            std::map<std::string, api::Backend>{{"rtl", api::Backend::kRtl}, {"model", api::Backend::kModel}}, help);
}

// Flags that each name a file for one form of a command's results.
template <typename Results>
class OutputFlags {
 public:
  using Form = std::string (*)(Results);

  void Add(CLI::App& command, const std::string& flag, const std::string& help, Form form) {
    command.add_option(flag, outputs_.emplace_back("", form).first, help)->type_name("FILE")->group("Output");
  }

  Paths Files() const {
    Paths files;
    for (const auto& [file, form] : outputs_) files.emplace_back(file);
    return files;
  }

  void WriteAll(Results results) const {
    for (const auto& [file, form] : outputs_) {
      if (!file.empty()) WriteFile(file, form(results));
    }
  }

 private:
  std::list<std::pair<std::string, Form>> outputs_;
};

}  // namespace edgemill::cli
