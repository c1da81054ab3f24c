#pragma once

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// A property at a vertex that the open vertex loop has computed.
ir::NodeId LookUp(Recorder& recorder, ir::PropertyId property, ir::NodeId at);

// For each vertex, the reduction of the terms that are meant for it. The terms are of the open vertex or edge loop.
Nodes ScatterTerms(Recorder& recorder, ir::NodeId at, const ir::Reducer& reducer, Nodes terms);

}  // namespace edgemill::dsl
