#include "rtlgen/scheduled/engine.h"

namespace edgemill::rtlgen {

void LinkStreams(const std::vector<ScheduledEngine>& engines) {
  for (const ScheduledEngine& e : engines) {
    const auto link = [&](StreamOut from, StreamIn to, uint32_t depth = 0) {
      LinkPorts(e.site.design, from, to, depth);
    };
    LinkReaders(e.site.design, e.memory_controller);

    link(e.commands.item, e.line_sequencer.command);
    link(e.weights.item, e.line_sequencer.weights);
    link(e.line_sequencer.order, e.line_queue.order);
    link(e.line_queue.line, e.line_decoder.line);
    link(e.line_decoder.reads, e.source_store.reads);
    link(e.line_decoder.routes, e.butterfly.routes);
    link(e.source_store.values, e.butterfly.in);
    link(e.line_sequencer.weighed, e.line_process.weighed);
    link(e.line_decoder.targets, e.line_process.targets);
    link(e.butterfly.out, e.line_process.in);
    link(e.line_process.sums, e.accumulators.sums);
    link(e.line_process.terms, e.accumulators.terms);

    link(e.runs.item, e.drain.run);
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
  }
}

}  // namespace edgemill::rtlgen
