#include "ir/dataflow/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

void Check(bool holds, const std::string& place, std::string_view fault) {
  if (!holds) throw InternalError(fmt::format("dataflow IR: {} {}", place, fault));
}

class DataflowVerifier {
 public:
  explicit DataflowVerifier(const Dataflow& design) : design_(design) {}

  void Run() {
    CheckModules();
    for (const Link& link : design_.links) CheckLink(link);
    for (const Wire& wire : design_.wires) CheckWire(wire);
    for (uint32_t node = 0; node < design_.nodes.size(); ++node) {
      for (uint32_t port = 0; port < design_.nodes[node].ports.size(); ++port) CheckFilled({node, port});
    }
  }

 private:
  using enum Port::Kind;

  const Port& Expect(const Endpoint& end, Port::Kind kind, std::string_view what) const {
    Check(end.node < design_.nodes.size() && end.port < design_.nodes[end.node].ports.size(),
          fmt::format("port {} of node {}", end.port, end.node), "does not exist");
    Check(design_.At(end).kind == kind, design_.NameOf(end), fmt::format("is no {}", what));
    return design_.At(end);
  }

  void CheckCrossing(const Endpoint& from, const Endpoint& to, uint32_t registers) const {
    Check(registers >= design_.CrossingRegisters(from.node, to.node), design_.NameOf(from),
          "leaves its die without a register at each end");
  }

  void CheckModules() const {
    std::set<std::string> names;
    for (const DataflowNode& node : design_.nodes) Check(names.insert(node.name).second, node.name, "names two nodes");
    for (uint32_t pipeline = 0; pipeline < design_.schedule.channels; ++pipeline) {
      for (int number = 1; number <= std::ssize(NumberedModules(design_.schedule.engine)); ++number) {
        const auto copies = std::ranges::count_if(design_.nodes, [&](const DataflowNode& node) {
          return node.pipeline == pipeline && node.number == number;
        });
        Check(copies == 1, fmt::format("module {} of pipeline {}", number, pipeline), "must appear once");
      }
    }
  }

  void CheckLink(const Link& link) {
    const Payload& given = Expect(link.from, kStreamOutput, "stream output").payload;
    const Port& sink = Expect(link.to, kStreamInput, "stream input");
    Check(sink.payload == given, design_.NameOf(link.to),
          fmt::format("takes {} bits of {}, not {} of {}", Width(sink.payload.fields), sink.payload.name,
                      Width(given.fields), given.name));
    CheckCrossing(link.from, link.to, given.stalls ? 0 : link.depth);
    ++filled_[link.from];
    ++filled_[link.to];
  }

  void CheckWire(const Wire& wire) {
    const WireSource& source = wire.from;
    Expect(wire.to, kInput, "control input");
    filled_[wire.to] += source.width;
    if (!source.IsFromNode()) return;
    if (source.kind == WireSource::Kind::kOutput) {
      const Record& fields = Expect(source.at, kOutput, "control output").payload.fields;
      Check(source.field ? *source.field < fields.size() && source.width <= fields[*source.field].Width()
                         : source.width == Width(fields),
            design_.NameOf(source.at), "lacks the bits that a wire reads");
    } else {
      Expect(source.at, kStreamOutput, "stream output");
    }
    CheckCrossing(source.at, wire.to, wire.registers);
  }

  void CheckFilled(const Endpoint& end) {
    const Port& port = design_.At(end);
    if (port.kind == kOutput || port.kind >= kClock) return;
    const int needed = port.kind == kInput ? Width(port.payload.fields) : port.lanes;
    const bool is_copied = port.kind == kStreamOutput && !port.payload.stalls;
    Check(filled_[end] == needed || is_copied, design_.NameOf(end),
          fmt::format("has {} of its {} {}", filled_[end], needed, port.kind == kInput ? "bits" : "links"));
  }

  const Dataflow& design_;
  std::map<Endpoint, int> filled_;  // A control input's bits, or a stream's links.
};

}  // namespace

void Verify(const Dataflow& design) { DataflowVerifier(design).Run(); }

}  // namespace edgemill::ir
