#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace edgemill::test {

// The README, and every page under docs/.
std::vector<std::filesystem::path> ManualPages();

std::filesystem::path Page(const std::string& name);
std::filesystem::path Examples();

// What stands in the page's fenced blocks that have this label.
std::vector<std::string> Blocks(const std::filesystem::path& page, const std::string& label);

}  // namespace edgemill::test
