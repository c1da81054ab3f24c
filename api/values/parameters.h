// From the text that a user gives a program's parameters to their values.
#pragma once

#include "api/values/bindings.h"

namespace edgemill::api {

// Refuses what is wrong with them whatever the graph, so that no work need come first.
void CheckParameters(const ir::Program& program, const Settings& settings);

// Sets the `parameters` and `given` of the inputs.
void BindParameters(const ir::Program& program, const graphs::Graph& graph, const Settings& settings,
                    ir::Inputs& inputs);

// Throws the UserError for an option that names something which the program lacks.
[[noreturn]] void RefuseName(std::string_view option, std::string_view noun, const std::string& name,
                             const ir::Program& program, const std::vector<std::string>& known);

}  // namespace edgemill::api
