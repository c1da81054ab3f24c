#pragma once

#include "edgemill/sim/report.h"

namespace edgemill::cli {

// The results on standard output; warnings and problems on standard error.
void PrintRunSummary(const sim::RunRecord& record);

std::string DescribeDesign(const sim::Design& design);

}  // namespace edgemill::cli
