#pragma once

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// What it has taken in so far. Refused inside a loop that feeds it.
ir::NodeId ReadAccumulator(Recorder& recorder, Accumulator& accumulator, uint32_t field);

// Turns the terms of the edge loop that has just closed into edge reductions of the open sweep.
void CollectEdgeTerms(Recorder& recorder);

// Adds the sweep of the vertex loop that has just closed, with its global reductions.
void AddSweep(Recorder& recorder, ScopeId vertex_loop);

// Refuses a reduction that was never given a term, and a vertex's own one that was never read.
void CheckAccumulatorsUsed(const Recorder& recorder);

// Ends a loop over common neighbours, which runs for the edges that are `wanted`.
void CollectCommonTerms(Recorder& recorder, ir::NodeId wanted);

// Makes the open sweep's updates take in what each ReduceInto has brought.
void LandArrivals(Recorder& recorder);

}  // namespace edgemill::dsl
