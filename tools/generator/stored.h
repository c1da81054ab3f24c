// The JSON files of configurations and of kept cases.
#pragma once

#include <filesystem>

#include "tools/generator/config.h"

namespace edgemill::generator {

// default.json, with the members of `file`, if one is given, in place of its own.
Config LoadConfig(const std::filesystem::path& file = {});

Case LoadCase(const std::filesystem::path& file);
void SaveCase(const Case& test, const std::filesystem::path& file);

}  // namespace edgemill::generator
