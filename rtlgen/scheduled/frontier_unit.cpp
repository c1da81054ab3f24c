#include "rtlgen/scheduled/frontier_unit.h"

#include "rtlgen/wiring/assembly.h"

namespace edgemill::rtlgen {

void FrontierUnit::LinkStreams() const {
  const auto link = [&](StreamOut from, StreamIn to) { LinkPorts(site.design, from, to); };
  link(list.vertex, reader.vertex);
  link(merge.packet, gate.packet);
  if (lookup) link(gate.edges, lookup->in);
  link(lookup ? lookup->out : gate.edges, process.edges);
  if (total) link(process.offers, total->in);
  link(total ? total->out : process.offers, deposit.offers);

  link(deposit.touched, marks.touched);
  // Whether the walk can take a word is known too late in the cycle to stop the marks.
  LinkPorts(site.design, marks.word, walk.word, 2);
  link(walk.visit, runs.visit);
  for (const auto* both : {&read_ranges, &write_ranges}) {
    for (const VisitRanges& ranges : *both) link(walk.visit, ranges.visit);
  }
}

}  // namespace edgemill::rtlgen
