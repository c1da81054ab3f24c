#pragma once

#include "api/run/report.h"

namespace edgemill::bench {

// What `edgemill run` prints, less the warnings and the problems.
std::string RunSummary(const api::RunRecord& record);

std::optional<std::string> WhyWeightsAreIgnored(const api::RunRecord& record);

std::string DescribeDesign(const rtlgen::Design& design);

}  // namespace edgemill::bench
