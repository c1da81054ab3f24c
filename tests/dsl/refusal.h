#pragma once

#include "sketch.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {

// The error must cite the line of the description that is marked.
inline void Refused(const std::string& message, const std::function<void(Sketch&)>& describe,
                    dsl::Place place = dsl::Place::current()) {
  CheckMessage(ErrorFrom([&] { RecordSketch(describe); }), "@: " + message, place);
}

inline void RefusedAtVertex(const std::string& message, const std::function<void(Sketch&, Vertex)>& body,
                            dsl::Place place = dsl::Place::current()) {
  Refused(
      message, [&](Sketch& s) { s.Vertices([&](Vertex v) { body(s, v); }, place); }, place);
}

}  // namespace edgemill::test
