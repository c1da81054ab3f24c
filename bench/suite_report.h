#pragma once

#include <string>

#include "bench/measurement.h"

// What RunSuite's rows are written as.
namespace edgemill::bench {

std::string SuiteText(Rows rows);
std::string SuiteCsv(Rows rows);
std::string SuiteJson(Rows rows);
std::string SuitePage(Rows rows);

}  // namespace edgemill::bench
