#pragma once

#include <cstdint>
#include <string_view>

#include "graphs/edge_buffer.h"
#include "graphs/options.h"
#include "graphs/text/lines.h"

// What the text formats share. A bad field is reported at the reader's current line.
namespace edgemill::graphs {

// A finite number. An integer must be one that a double holds exactly.
double ParseWeight(std::string_view text, const LineReader& lines, const ReadOptions& options);

// `what` completes "expected ...".
uint64_t ParseCount(std::string_view text, std::string_view what, const LineReader& lines);

// The rank of a vertex that is numbered from 1.
VertexRank ParseVertexNumber(std::string_view text, uint64_t vertices, const LineReader& lines);

// The rest of the current line: two vertices that are numbered from 1, a weight if `weighted`, and nothing more.
Edge ParseNumberedEdge(std::string_view rest, uint64_t vertices, bool weighted, const LineReader& lines,
                       const ReadOptions& options);

// Moves to the next line that is neither blank nor opens with one of `comment_marks`; false at the end.
bool NextContent(LineReader& lines, std::string_view comment_marks);

void RequireLineEnd(std::string_view rest, const LineReader& lines);

// Throws unless the file holds as many `what` as its header promises.
void RequirePromised(uint64_t found, uint64_t promised, std::string_view what, const LineReader& lines);

// The graph of these edges on vertices whose ids run from 1.
Graph NumberedFromOne(EdgeBuffer edges, uint64_t vertices, std::string reading);

}  // namespace edgemill::graphs
