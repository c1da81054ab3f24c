#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "graphs/graph.h"
#include "rtlgen/design.h"
#include "support/process.h"

namespace edgemill::test {

// A small design on two channels, with an input column, results of several types, and names that clash as identifiers.
const rtlgen::Design& SampleDesign();
// One whose results are a Vector and values on its edges, in the other two floats.
const rtlgen::Design& EdgeSampleDesign();
const graphs::Graph& SampleGraph();
std::filesystem::path SampleSimulator(const rtlgen::Design& design = SampleDesign());

Completion Make(const std::filesystem::path& folder, std::vector<std::string> arguments);

// The values of the attributes that `path` selects.
std::vector<std::string> XmlValues(const std::filesystem::path& file, const std::string& path);

}  // namespace edgemill::test
