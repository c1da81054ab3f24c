#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "ir/program.h"

namespace edgemill::ir {

// What a pass did to a loop, or why it did not.
struct Remark {
  SourceLine loop;  // Of the source's loop or sweep; line 0 for what lies outside them all.
  std::string pass;
  std::string text;

  bool operator==(const Remark&) const = default;
};

struct OptimiseOptions {
  std::set<std::string> disabled;
  // Whether a program's hardware fits the device. If set, fusion and hoisting never turn a yes into a no.
  std::function<bool(const Program&)> fits;
};

struct Optimised {
  Program program;
  std::vector<Remark> remarks;
};

// Keeps every output bit for bit, the iteration count, and the id of every parameter, property and variable.
Optimised Optimise(const Program& program, const OptimiseOptions& options = {});

std::vector<std::string> PassNames();

// Each loop and sweep of the source, by line, with its remarks. `source` is the program before Optimise.
std::string LoopReport(const Program& source, const std::vector<Remark>& remarks);

}  // namespace edgemill::ir
