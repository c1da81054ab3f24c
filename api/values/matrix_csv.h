#pragma once

#include <string>
#include <vector>

#include "api/values/decimal_marks.h"
#include "ir/program.h"

namespace edgemill::api {

// A table with a line for each of the matrix's rows, as NumPy's savetxt or a spreadsheet writes it. It may have the
// header and the column of row numbers that pandas adds. A matrix of one row may also stand in one column.
std::vector<ir::Bits> ReadMatrix(const std::string& path, const ir::Matrix& matrix, std::optional<DecimalMark> decimal);

}  // namespace edgemill::api
