#pragma once

#include <filesystem>
#include <optional>

#include "api/workbench/fault.h"
#include "sim/board/simulated_board.h"
#include "sim/watch/wiring.h"

namespace edgemill::api {

// Where the GTKWave layout of a trace goes; empty if it gets none.
std::filesystem::path LayoutFileOf(const std::filesystem::path& trace);

// It lists every link, and opens at the fault if there is one. Returns false, and writes nothing, if the file is there
// and is not such a layout: GTKWave saves the user's own under the same name.
bool WriteWaveLayout(const sim::Wiring& wiring, const sim::SimulationOptions& simulation,
                     const std::optional<Fault>& fault);

}  // namespace edgemill::api
