#pragma once

#include <CLI/CLI.hpp>
#include <list>
#include <string>

#include "cli/output_files.h"
#include "support/files.h"

namespace edgemill::cli {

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
