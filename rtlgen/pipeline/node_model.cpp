#include "rtlgen/pipeline/node_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/engine_kernels.h"
#include "rtlgen/modules/parts.h"
#include "rtlgen/pipeline/streams.h"

namespace edgemill::rtlgen {
namespace {

using enum ir::Module;

class NodeModel {
 public:
  NodeModel(const ir::Dataflow& design, uint32_t index) : design_(design), index_(index), node_(design.nodes[index]) {}

  Resources Estimate() const {
    switch (node_.module) {
      case kVertexSource: return Logic(130, 65);
      case kVertexStore: return VertexStore();
      case kOffsetRequest: return ir::kVertexStreams * BurstCounter() + Logic(100);
      case kMemoryController: return MemoryController();
      case kOffsetReceive: return OffsetReceive();
      case kOffsetMatch: return OffsetMatch();
      case kEdgeScheduler: return EdgeScheduler();
      case kEdgeTagger: return Logic(20 + 2 * Vertices() * Lanes(), 20 + Lanes());
      case kEdgeJoin: return EdgeJoin();
      case kNeighborRequest: return Logic(Lanes());
      case kBankScheduler: return BankScheduler();
      case kVertexCache: return VertexCache();
      case kNeighborReorder: return Lanes() * (Fifo(Get("VALUE_BITS"), Get("DEPTH")) + Logic(2));
      case kOffsetPreprocess: return Logic(Vertices() * (Lanes() + 8));
      case kEdgeProcess: return EdgeProcess();
      case kParallelAccumulator: return ParallelAccumulator();
      case kCarryAccumulator: return CarryAccumulator();
      case kVertexUpdate: return VertexUpdate();
      case kResultWriter:
        return RowBuffer(Get("WORD_BITS")) + RowBuffer(Get("STATE_STRIDE")) + SkidBuffer(513) + Logic(650, 110);
      case kController: return Kernel(KernelRole::kControl) + Logic(80, 30 + Get("STATE_BITS"));
      case kControlPort: return ControlPort();
      case kCounter: return Logic(Get("STEP_BITS") + 1, 64 + Get("STEP_BITS"));
      case kActiveSet: return ActiveSet();
      case kCacheFiller: return CacheFiller();
      case kBlockSequencer: return BurstCounter() + Logic(850, 1230);
      case kFanoutTree: return FanoutTree();
    }
    throw InternalError("unknown module");
  }

 private:
  const ir::Setting& Find(std::string_view name) const {
    const auto setting = std::ranges::find(node_.settings, name, &ir::Setting::name);
    if (setting == node_.settings.end())
      throw InternalError(
          fmt::format("the resource estimate reads {} of {}, which has no such setting", name, node_.name));
    return *setting;
  }

  double Get(std::string_view name) const { return static_cast<double>(Find(name).number); }

  double Vertices() const { return Get("VERTICES"); }
  double Lanes() const { return Get("LANES"); }
  Resources Kernel(KernelRole role) const { return EstimateResources(KernelOf(design_, role)); }

  double OutputBits() const {
    double bits = 0;
    for (const ir::Link& link : design_.links) bits += link.from.node == index_ ? link.Width() : 0;
    return bits;
  }

  Resources RamOf(std::string_view part_bits, int parts) const {
    return Ram({static_cast<int>(Get(part_bits)), parts, static_cast<uint32_t>(Get("ROWS"))}, Get("ULTRA") != 0);
  }

  Resources VertexStore() const {
    return Vertices() * (RamOf("STATE_BITS", 1) + Registers(Get("STATE_BITS")) + Delay(33, 2));
  }

  Resources MemoryController() const {
    const double streams = Get("STREAMS");
    Resources total = Fifo(Log2(streams), 64) + Multiplexer(66, streams) + streams * Logic(40, 16) + Registers(590);
    const std::vector<ir::SizedBits>& depths = Find("DEPTHS").packed;
    std::vector<BeatBits> used = BitsInUse();
    used.resize(depths.size(), BeatBits().set());
    for (size_t i = 0; i < depths.size(); ++i) total += BeatFifo(static_cast<double>(depths[i].bits), used[i]);
    return total;
  }

  // What is read of the first streams' beats: offsets, words, states, neighbours and any weights.
  std::vector<BeatBits> BitsInUse() const {
    const NodeModel receive(design_, FindNode(design_, kOffsetReceive, *node_.pipeline));
    const NodeModel join(design_, FindNode(design_, kEdgeJoin, *node_.pipeline));
    const ir::HostInterface& host = design_.host;
    std::vector<BeatBits> used{
        UnpackedBits(receive.Vertices(), 32, host.packs_lines ? design_.schedule.offset_bits : 32),
        UnpackedBits(receive.Vertices(), host.word_bits, host.word_bits),
        UnpackedBits(receive.Vertices(), host.state_bits, receive.Get("STATE_BITS")),
        UnpackedBits(join.Lanes(), join.Get("ID_BITS"), join.Get("SLOT_BITS"), host.packs_lines)};
    if (const double weight = join.Get("WEIGHT_BITS"); weight != 0)
      used.push_back(UnpackedBits(join.Lanes(), weight, weight, host.packs_lines));
    return used;
  }

  Resources OffsetReceive() const {
    const double state = Get("STATE_BITS");
    return Unpacker(32 * Vertices()) + Unpacker(Get("WORD_BITS") * Vertices()) +
           Unpacker(32 * std::ceil(state / 32) * Vertices()) + Logic(Vertices() * (32 + state) + 32, 32);
  }

  Resources OffsetMatch() const {
    if (Get("LISTS") == 0) return {};
    const double offsets = 32 * (Vertices() + 1);
    return Delay(Vertices() * Get("VERTEX_BITS") + 1, 4) + Logic(3.7 * offsets + 200, 4 * offsets + 220);
  }

  Resources RowBuffer(double lane_bits) const {
    const double row = Vertices() * lane_bits;
    const double group = row * static_cast<double>(ir::ItemsInBeat(static_cast<uint64_t>(row)));
    return BurstCounter() + Fifo(group, Get("DEPTH")) + Multiplexer(512, std::ceil(row / 512)) +
           Logic(row + 100, 2 * row + group + 70);
  }

  Resources ActiveSet() const {
    if (Get("LISTS") == 0) return {};
    const double slot = Get("SLOT_BITS");
    const double row = slot - Log2(Vertices() * Get("PIPELINES"));
    return Vertices() * (Fifo(row, Get("FRONTIER")) + Logic(row / 2)) +
           Get("PIPELINES") * (LutRam(32, std::exp2(row - 5)) + Logic(100)) +
           Lanes() * Logic(slot / 2 + 4, 2 * slot + 2) + Logic(200, 100);
  }

  Resources CacheFiller() const {
    const double bits = Vertices() * (Get("VALUE_BITS") + Get("SLOT_BITS") + 1);
    return BurstCounter() + Unpacker(Vertices() * Get("WORD_BITS")) + Logic(bits + 30, bits + 34);
  }

  Resources FanoutTree() const {
    double nodes = 0;
    double width = Get("LEAVES");
    for (int level = 0; level < Get("LEVELS"); ++level, width = std::ceil(width / Get("FANOUT"))) nodes += width;
    return Registers(nodes * Get("WIDTH"));
  }

  Resources EdgeScheduler() const {
    const double offset = Get("OFFSET_BITS");
    const Resources lane = Fifo(1 + Get("VERTEX_BITS") + 2 * offset, Get("QUEUE_DEPTH")) + Logic(2 * offset);
    return Get("STREAMS") * (BurstCounter() + Logic(190)) + Vertices() * lane + Logic(2 * offset, 2 * offset);
  }

  Resources EdgeJoin() const {
    const auto unpacker = [&](double bits) {
      return bits == 0 ? Resources() : Unpacker(Lanes() * bits, Get("PACKED") != 0);
    };
    return unpacker(Get("ID_BITS")) + unpacker(Get("WEIGHT_BITS")) + Registers(OutputBits());
  }

  Resources BankScheduler() const {
    const double slot = Get("SLOT_BITS");
    const double pairs = Lanes() * (Lanes() - 1) / 2;
    return Lanes() * (Fifo(slot, Get("DEPTH")) + Registers(slot + 2)) + pairs * Logic(0.7 * slot + 2);
  }

  Resources VertexCache() const {
    const double bank_bits = Get("BANK_BITS");
    const double banks = std::exp2(bank_bits);
    const double row_bits = Get("SLOT_BITS") - bank_bits;
    const double value = Get("VALUE_BITS");
    const Resources bank =
        RamOf("VALUE_BITS", 2) + SelectTree(row_bits, Lanes()) + Logic(value + 1.5 * Lanes() + 3, value + row_bits + 1);
    return banks * bank + Lanes() * (SelectTree(value, banks) + Registers(value + 3 * bank_bits + 4));
  }

  double WindowBits() const { return Vertices() * (Log2(Lanes()) + 3 + Get("VERTEX_BITS")); }

  Resources EdgeProcess() const {
    const double gathers = Get("READS_VERTEX");
    const double vertex = Get("OWN_BITS");
    const Resources gather = Multiplexer(vertex, Vertices()) + Registers(vertex + Get("EDGE_BITS") + Get("VALUE_BITS"));
    return Lanes() * (Kernel(KernelRole::kProcess) + gathers * gather) +
           Delay(Lanes() + 1 + WindowBits(), gathers + Get("LATENCY"));
  }

  Resources ParallelAccumulator() const {
    const double term = Get("TERM_BITS");
    const auto lanes = static_cast<int>(Lanes());
    const double latency = Get("LATENCY");
    Resources total =
        Delay(WindowBits(), Log2(lanes) * latency + 1) + Vertices() * (Multiplexer(term, lanes) + Registers(term + 3));
    for (int half = 1; half < lanes; half *= 2) {
      for (int lane = 0; lane < lanes; ++lane)
        total += (lane & half) == 0 ? Delay(term, latency) : Kernel(KernelRole::kCombine) + Logic(term, latency);
    }
    return total;
  }

  Resources CarryAccumulator() const {
    const double term = Get("TERM_BITS");
    const double carry = Get("CARRY_BITS");
    const double combine = Get("COMBINE_LATENCY");
    const double running = (Log2(combine) + 1) * combine;
    const double latency = 1 + Get("WIDEN_LATENCY") + running + combine + Get("NARROW_LATENCY");
    return 2 * (Kernel(KernelRole::kWiden) + Multiplexer(term, 2 * Vertices() - 1) + Registers(term)) +
           RunningReduction(carry, combine, Kernel(KernelRole::kCarry)) + Kernel(KernelRole::kCarry) +
           Kernel(KernelRole::kNarrow) + Delay(carry, running) + Delay(OutputBits(), latency) +
           Delay(OutputBits(), Get("ENABLE_DELAY")) + Logic(Vertices() * term, OutputBits() + carry + latency);
  }

  Resources VertexUpdate() const {
    const double total = Get("TOTAL_BITS");
    const Resources join = Kernel(KernelRole::kTotal);
    return Vertices() * (Kernel(KernelRole::kUpdate) + Logic(Get("WORD_BITS"), total)) + (Vertices() - 1) * join +
           RunningReduction(total, Get("TOTAL_LATENCY"), join) + Logic(10, total) +
           Delay(Vertices() * (Get("SLOT_BITS") + 1) + 1, Get("LATENCY"));
  }

  Resources ControlPort() const {
    const double arguments = Get("ARGUMENT_WORDS");
    const double groups = std::ceil(arguments / 16) + std::ceil(Get("RESULT_WORDS") / 16);
    return groups * (Multiplexer(32, 16) + Registers(32)) + Multiplexer(32, groups) + arguments * Logic(6, 32) +
           Logic(100, 140);
  }

  const ir::Dataflow& design_;
  const uint32_t index_;
  const ir::DataflowNode& node_;
};

}  // namespace

Resources NodeResources(const ir::Dataflow& design, uint32_t node) { return NodeModel(design, node).Estimate(); }

}  // namespace edgemill::rtlgen
