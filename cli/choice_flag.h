#pragma once

#include <CLI/CLI.hpp>
#include <map>
#include <string>

namespace edgemill::cli {

// A flag whose value is one of some names.
template <typename Target, typename Value>
void AddChoice(CLI::App& command, const std::string& flag, Target& target, const std::map<std::string, Value>& choices,
               const std::string& help) {
  const auto choose = [&target, choices](const std::string& name) { target = choices.at(name); };
  command.add_option_function<std::string>(flag, choose, help)->check(CLI::IsMember(choices));
}

}  // namespace edgemill::cli
