#pragma once

#include <filesystem>
#include <string_view>

namespace edgemill {

// Where this copy of Edgemill lies, in a build tree or installed.
struct Installation {
  std::filesystem::path libraries;  // Holds libedgemill.so.
  std::filesystem::path include;    // Holds edgemill/.
  std::filesystem::path data;       // Holds algorithms/, boards/, templates/, and parts of host/ and sim/.
};

const Installation& ThisInstallation();

std::string_view Version();

}  // namespace edgemill
