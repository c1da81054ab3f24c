#pragma once

#include <string>
#include <vector>

#include "ir/program.h"

namespace edgemill::dsl {

// Loads a shipped algorithm by name, a .cpp file that defines `void Describe(edgemill::Program&)`, or saved IR (.json).
// C++ is compiled with $CXX, else c++, and run in a child process; what it prints goes to standard error. It is
// compiled again only when the file or a header that it includes has changed, but runs every time.
ir::Program LoadProgram(const std::string& name_or_path);

// In alphabetical order.
std::vector<std::string> ShippedAlgorithms();
bool IsShipped(const std::string& name);

}  // namespace edgemill::dsl
