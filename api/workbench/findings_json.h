// The parts of reports that tell of replacements, faults and profiles.
#pragma once

#include "api/run/bottleneck.h"
#include "support/json.h"

namespace edgemill::api {

Json ReplacementsJson(const rtlgen::Design& design);
Json BottleneckJson(const Bottleneck& bottleneck);
Json FaultJson(const Fault& fault);
Json ProfileJson(const rtlgen::Design& design, const Profile& profile);

}  // namespace edgemill::api
