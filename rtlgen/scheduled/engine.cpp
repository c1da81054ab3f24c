#include "rtlgen/scheduled/engine.h"

namespace edgemill::rtlgen {

void LinkStreams(const std::vector<ScheduledEngine>& engines) {
  for (const ScheduledEngine& e : engines) {
    const auto link = [&](StreamOut from, StreamIn to, uint32_t depth = 0) {
      LinkPorts(e.site.design, from, to, depth);
    };
    for (const ScheduledEngine::ReadPort& port : e.read_ports) LinkReaders(e.site.design, port.controller);

    link(e.commands.item, e.line_sequencer.command);
    link(e.weights.item, e.line_sequencer.weights);
    link(e.line_sequencer.order, e.line_queue.order);
    link(e.line_queue.line, e.line_decoder.line);
    link(e.line_decoder.routes, e.butterfly.routes);
    link(e.source_store.values, e.butterfly.in);
    link(e.line_sequencer.weighed, e.line_process.weighed);
    link(e.line_decoder.targets, e.line_process.targets);
    link(e.butterfly.out, e.line_process.in);

    link(e.words.item, e.drain.words);
    link(e.variables.item, e.drain.variables);
    link(e.constants.item, e.drain.constants);
    link(e.drain.drain, e.accumulators.drain);
    link(e.accumulators.pieces, e.piece_join.pieces);
    link(e.piece_join.reduced, e.slot_update.reduced);
    link(e.drain.steps, e.state_store.in);
    link(e.state_store.out, e.slot_update.steps);
    link(e.slot_update.state, e.state_store.write);
    link(e.slot_update.rows, e.column_writer.rows);

    // The sequencer asks for the next tile while this one is still being loaded.
    link(e.line_sequencer.load, e.source_loader.load, 2);
    link(e.sources.item, e.source_loader.row);
    link(e.slot_update.value, e.source_loader.value);
    for (const ScheduledEngine& other : engines) link(e.source_loader.write, other.source_store.write);

    // A frontier's modules stand in the way of three streams, which they pass on in a full sweep.
    const std::optional<FrontierUnit>& unit = e.frontier;
    const bool looks_up = unit && unit->lookup;
    link(looks_up ? unit->lookup->reads : e.line_decoder.reads, e.source_store.reads);
    link(unit ? unit->deposit.sums : e.line_process.sums, e.accumulators.sums);
    link(unit ? unit->deposit.terms : e.line_process.terms, e.accumulators.terms);
    link(unit ? unit->runs.out : e.runs.item, e.drain.run);
    if (!unit) continue;
    unit->LinkStreams();
    if (looks_up) link(e.line_decoder.reads, unit->lookup->lines);
    if (looks_up) link(e.source_store.values, unit->lookup->values);
    link(e.line_process.sums, unit->deposit.line_sums);
    link(e.line_process.terms, unit->deposit.line_terms);
    link(e.runs.item, unit->runs.in);
    link(e.slot_update.updated, unit->marks.updated);
    link(e.slot_update.noted, unit->list.noted);
    for (const ScheduledEngine& other : engines) link(unit->reader.sent, other.frontier->merge.sent);
  }
}

}  // namespace edgemill::rtlgen
