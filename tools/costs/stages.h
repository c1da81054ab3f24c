#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ir/program.h"

namespace edgemill::costs {

struct Stage {
  std::string name;
  std::function<void()> run;
  double bounded_seconds = 0;  // For work that does not follow the job's size, but has a bound of its own.
};

// From describing a program to writing its designs and interpreting it on a small graph. Each may need the earlier.
std::vector<Stage> StagesOfProgram(const std::function<ir::Program()>& describe);

// From generating a graph to writing a program's results on it.
std::vector<Stage> StagesOfGraph(const std::string& algorithm, const std::string& generator);

}  // namespace edgemill::costs
