#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "rtlgen/netlist/sources.h"

namespace edgemill::rtlgen {

inline constexpr std::string_view kTemplateMark = "em_";

// By module.
std::map<std::string, std::filesystem::path> TemplateFiles();

// Adds, as rtl/<module>.v, each em_* template that the sources instantiate, directly or not, and do not define.
void AddTemplates(Sources& sources);

// What the design with this top module calls a template or a kernel, so that no other design has the same name. Under
// edgemill_bfs_top, em_fifo is edgemill_bfs_em_fifo and edgemill_process is edgemill_bfs_kernel_process. Any other word
// is returned as it is.
std::string OwnName(std::string_view top, std::string_view module);

// The same for the file of such a module.
std::string OwnPath(std::string_view top, const std::filesystem::path& path);

// Undoes OwnName for a template, and returns any other module's name as it is.
std::string TemplateName(std::string_view top, std::string_view module);

// Applies OwnName to the files' names and their Verilog, but not to comments or strings.
Sources WithOwnNames(const Sources& sources);

}  // namespace edgemill::rtlgen
