#pragma once

#include "api/run/report.h"

namespace edgemill::cli {

// The results on standard output; warnings and problems on standard error.
void PrintRunSummary(const api::RunRecord& record);

std::string DescribeDesign(const rtlgen::Design& design);

}  // namespace edgemill::cli
