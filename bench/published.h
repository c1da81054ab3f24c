#pragma once

#include "bench/page.h"

namespace edgemill::bench {

// Other systems' figures as their authors give them, under the caveat that they do not compare with ours.
void AddPublishedFigures(Page& page);

}  // namespace edgemill::bench
