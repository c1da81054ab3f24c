#pragma once

#include <string>

#include "ir/dataflow/dataflow.h"

namespace edgemill::rtlgen {

// The arguments and readouts of the register map, one a line, in the forms that the package's files take.
struct RegisterText {
  std::string macros;
  std::string argument_rows;  // Markdown.
  std::string readout_rows;
  std::string xml_arguments;
  std::string tcl_arguments;
};

RegisterText DescribeRegisters(const ir::Dataflow& design, const std::string& macro_prefix);

}  // namespace edgemill::rtlgen
