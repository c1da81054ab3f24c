// The shortest-path format of the 9th DIMACS Implementation Challenge.
#include "graphs/formats/fields.h"
#include "graphs/formats/readers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {

Graph ReadDimacs(LineReader lines, const ReadOptions& options) {
  std::string_view rest = NextContent(lines, "c") ? lines.Line() : "";
  if (TakeWord(rest) != "p")
    lines.Fail("expected the DIMACS problem line, 'p sp VERTICES ARCS'; add it, or pass --format");
  if (const std::string_view problem = TakeWord(rest); problem != "sp")
    lines.Fail("this is a DIMACS {} problem; only 'sp' is read, so save it as an edge list", Quote(problem));
  const uint64_t vertices = ParseCount(TakeWord(rest), "the number of vertices", lines);
  const uint64_t arcs = ParseCount(TakeWord(rest), "the number of arcs", lines);
  RequireLineEnd(rest, lines);
  RequireRoom(lines.Place(), {vertices, arcs, true}, options.memory_bytes);

  EdgeBuffer edges(lines.Source().Name(), options.memory_bytes);
  while (NextContent(lines, "c")) {
    rest = lines.Line();
    if (TakeWord(rest) != "a") lines.Fail("expected an arc, 'a FROM TO LENGTH', found {}", Quote(lines.Line()));
    const Edge arc = ParseNumberedEdge(rest, vertices, true, lines, options);
    edges.Add(arc.source, arc.target, arc.weight);
  }
  RequirePromised(edges.Size(), arcs, "arcs", lines);
  return NumberedFromOne(std::move(edges), vertices, "DIMACS shortest-path graph");
}

}  // namespace edgemill::graphs
