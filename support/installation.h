#pragma once

#include <filesystem>
#include <string>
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

// A hash of the library itself. It belongs in the key of whatever the library works out and keeps.
const std::string& CodeFingerprint();

}  // namespace edgemill
