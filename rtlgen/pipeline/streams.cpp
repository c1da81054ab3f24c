#include "rtlgen/pipeline/streams.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/pipeline/fanout_trees.h"
#include "rtlgen/pipeline/link_types.h"
#include "support/arithmetic.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum Module;
using Form = ReductionSlots::Form;

constexpr int kReadBurstBeats = 16;
constexpr uint32_t kWriteBurstBeats = 32;  // Longer, since each one turns the memory's bus around.
constexpr uint32_t kListedRowsInFlight = 32;

int Log2(uint32_t power_of_two) { return std::countr_zero(power_of_two); }

class PipelineBuilder {
 public:
  PipelineBuilder(Dataflow& design, const EngineProgram& plan, const EngineKernels& kernels, uint32_t pipeline,
                  uint32_t die)
      : design_(design),
        schedule_(design.schedule),
        plan_(plan),
        kernels_(kernels),
        w_(design, kernels),
        pipeline_(pipeline),
        die_(die) {}

  void AddNodes() {
    AddFetchingNodes();
    AddLookupNodes();
    AddArithmeticNodes();
    AddSupportingNodes();
  }

  void AddLinks() {
    constexpr uint32_t kSkid = 2;
    const bool lists = plan_.Pushes();
    const auto read_memory = [&](Module requester, Module receiver, int streams) {
      for (int stream = 0; stream < streams; ++stream) {
        Connect(requester, "request", kMemoryController, "request");
        Connect(kMemoryController, "beat", receiver, "beat");
      }
    };
    read_memory(kOffsetRequest, kOffsetReceive, kVertexStreams);
    read_memory(kEdgeScheduler, kEdgeJoin, w_.edge_streams);
    read_memory(kCacheFiller, kCacheFiller, 1);
    read_memory(kBlockSequencer, kBlockSequencer, 1);
    Connect(kActiveSet, "list", kVertexSource, "list", lists ? kSkid : 0);
    Connect(kVertexSource, "out", kVertexStore, "in", kSkid);
    Connect(kVertexStore, "out", kOffsetRequest, "in", kSkid);
    Connect(kOffsetRequest, "out", kOffsetReceive, "in", lists ? kListedRowsInFlight : 0);
    Connect(kOffsetReceive, "out", kOffsetMatch, "in", kSkid);
    Connect(kOffsetMatch, "out", kEdgeScheduler, "in", lists ? kListedRowsInFlight : 0);
    Connect(kOffsetMatch, "lines", kEdgeScheduler, "lines", lists ? kSkid : 0);
    Connect(kEdgeScheduler, "out", kEdgeTagger, "in", kSkid);
    Connect(kEdgeTagger, "out", kEdgeJoin, "in", kSkid);
    Connect(kEdgeJoin, "lookup", kNeighborRequest, "in");
    Connect(kEdgeJoin, "context", kOffsetPreprocess, "in", schedule_.neighbor_buffer);
    Connect(kNeighborRequest, "order", kNeighborReorder, "order", schedule_.neighbor_buffer);
    Connect(kNeighborRequest, "out", kBankScheduler, "in");
    Connect(kBankScheduler, "out", kVertexCache, "in");
    Connect(kVertexCache, "out", kNeighborReorder, "in");
    Connect(kNeighborReorder, "out", kEdgeProcess, "values", schedule_.process_buffer);
    Connect(kOffsetPreprocess, "out", kEdgeProcess, "context", kSkid);
    Connect(kEdgeProcess, "out", kParallelAccumulator, "in");
    Connect(kParallelAccumulator, "out", kCarryAccumulator, "in");
    Connect(kCarryAccumulator, "out", kVertexUpdate, "in");
    Connect(kVertexUpdate, "state", kVertexStore, "write");
    Connect(kVertexUpdate, "rows", kResultWriter, "in");
    Connect(kVertexUpdate, "value", kCacheFiller, "in");
    Connect(kVertexUpdate, "changes", kActiveSet, "changes");
    Connect(kNeighborRequest, "targets", kActiveSet, "targets", lists ? kSkid : 0);
    for (uint32_t other = 0; other < schedule_.channels; ++other) {
      Connect(kCacheFiller, "out", kVertexCache, "write", CrossingRegisters(schedule_));
      design_.links.back().to.node = FindNode(design_, kVertexCache, other);
      Connect(kActiveSet, "mark", kActiveSet, "marks", CrossingRegisters(schedule_));
      design_.links.back().to.node = FindNode(design_, kActiveSet, other);
    }
  }

 private:
  void Add(Module module, std::vector<Setting> settings, std::vector<ControlOutput> outputs = {}) {
    const std::string prefix = schedule_.channels == 1 ? "" : fmt::format("p{}_", pipeline_);
    design_.nodes.push_back(
        {module, prefix + std::string(Info(module).name), pipeline_, die_, std::move(settings), std::move(outputs)});
  }

  void Connect(Module from, const std::string& output, Module to, const std::string& input, uint32_t depth = 0) {
    const Payload payload = std::ranges::find(Info(from).outputs, output, &StreamPort::name)->payload;
    design_.links.push_back({{FindNode(design_, from, pipeline_), output},
                             {FindNode(design_, to, pipeline_), input},
                             payload,
                             LinkType(payload, w_),
                             depth});
  }

  int Latency(KernelRole role) const { return KernelOf(design_, role).latency; }

  Setting QueueDepths() const {
    Setting depths{"DEPTHS", 0, std::vector<SizedBits>(kVertexStreams, {16, schedule_.offset_buffer})};
    depths.packed.insert(depths.packed.end(), w_.edge_streams, {16, schedule_.edge_buffer});
    depths.packed.insert(depths.packed.end(), {{16, 64}, {16, kReadBurstBeats}});
    return depths;
  }

  // Module 5 tests the one property, if any, whose settled vertices are skipped.
  std::vector<Setting> MatchSettings() const {
    std::vector<Setting> settings{vertices_, lanes_, vertex_bits_, offset_bits_, lists_};
    const auto task = std::ranges::find_if(plan_.tasks, [](const Task& p) { return p.savings.skips_settled; });
    if (task == plan_.tasks.end()) return settings;
    int lowest_bit = 32;
    auto property = plan_.stored.begin();
    for (; *property != task->sweep.updates.front().property; ++property)
      lowest_bit += plan_.program.properties[*property].type.bits;
    const Type type = plan_.program.properties[*property].type;
    settings.insert(
        settings.end(),
        {{"SETTLED_LSB", lowest_bit}, {"SETTLED_BITS", type.bits}, {"UNSETTLED", 0, {{type.bits, Largest(type)}}}});
    return settings;
  }

  // Each part of an accumulator takes its clock enable from a leaf.
  void AddEnableTree(KernelRole combiner, uint32_t other_users) {
    constexpr uint32_t kLoads = 64;
    const auto combiners = static_cast<uint32_t>(1 + std::bit_width(static_cast<uint32_t>(Latency(combiner) - 1)));
    const FanoutTree tree = PlanFanoutTree(schedule_, combiners + other_users, kLoads);
    const bool is_whole = tree.leaves == tree.users;
    design_.nodes.back().settings.push_back({"ENABLE_FANOUT", tree.fanout});
    design_.nodes.back().settings.push_back({"ENABLE_DELAY", is_whole ? tree.levels : 0});
  }

  void AddFetchingNodes() {
    const auto beats = [&](int bits) { return CeilDivide(w_.lanes * bits, 512); };
    Add(kVertexSource, {vertices_, row_shift_, first_lane_});
    Add(kVertexStore, {vertices_,
                       slot_bits_,
                       state_bits_,
                       row_shift_,
                       {"ROWS", CeilDivide(schedule_.chip_vertices, schedule_.SlotsInRow())},
                       {"ULTRA", design_.rams.store_in_uram}});
    Add(kOffsetRequest, {{"WIDTH", w_.vertices * (w_.state + 33) + 1}, row_shift_, burst_});
    Add(kMemoryController, {{"STREAMS", std::ssize(QueueDepths().packed)}, burst_, QueueDepths()},
        {{"idle"}, {"error"}, {"received"}, {"held_back"}});
    Add(kOffsetReceive, {vertices_, state_bits_, word_bits_});
    Add(kOffsetMatch, MatchSettings());
    Add(kEdgeScheduler, {vertices_,
                         lanes_,
                         vertex_bits_,
                         offset_bits_,
                         {"STREAMS", w_.edge_streams},
                         burst_,
                         {"LINE_BEATS", beats(static_cast<int>(schedule_.id_bits)) + 16 * beats(w_.weight)},
                         {"QUEUE_DEPTH", schedule_.vertex_buffer}});
    Add(kEdgeTagger, {vertices_, lanes_, vertex_bits_}, {{"edges", 8}});
    Add(kEdgeJoin,
        {vertices_,
         lanes_,
         vertex_bits_,
         {"ID_BITS", schedule_.id_bits},
         slot_bits_,
         {"WEIGHT_BITS", w_.weight},
         {"PACKED", design_.host.packs_lines}},
        {{"drained"}});
  }

  // Rows that reach the writer only when later ones follow: one in each stage of module 16, and those that module 6's
  // window spans. The writer must have room for them beside a burst, or neither would ever move.
  uint32_t HeldRows() const {
    const auto combine = static_cast<uint32_t>(Latency(KernelRole::kCarry));
    const auto combiners = static_cast<uint32_t>(std::bit_width(combine - 1)) + 2;
    return 1 + Latency(KernelRole::kWiden) + combiners * combine + Latency(KernelRole::kNarrow) + 3;
  }

  void AddSupportingNodes() {
    const uint32_t burst = std::min(kWriteBurstBeats, schedule_.update_buffer / 2);
    constexpr int kRange = 96;
    const Setting pipelines{"PIPELINES", schedule_.channels};
    Add(kResultWriter,
        {vertices_,
         word_bits_,
         {"STATE_STRIDE", w_.state_stride},
         {"BURST", burst},
         {"DEPTH", std::max(schedule_.update_buffer, std::bit_ceil(burst + HeldRows()))}},
        {{"row_limits", 64}, {"idle"}, {"error"}, {"sent"}});
    Add(kActiveSet,
        {lists_,
         vertices_,
         lanes_,
         slot_bits_,
         pipelines,
         {"PIPELINE", plan_.Pushes() ? pipeline_ : 0},
         {"FRONTIER", kFrontierVertices}},
        {{"idle"}});
    Add(kCacheFiller, {vertices_, slot_bits_, value_bits_, word_bits_, row_shift_, first_lane_, burst_}, {{"idle"}});
    Add(kBlockSequencer, {vertices_, pipelines, {"READS_VERTEX", kernels_.process.reads_vertex}, burst_},
        {{"done"},
         {"more_blocks"},
         {"sweep"},
         {"fetch"},
         {"fill"},
         {"flush"},
         {"first_row", 32},
         {"rows", 32},
         {"fill_rows", 32},
         {"vertex_reads", kVertexStreams * kRange},
         {"reads", kVertexStreams},
         {"edge_reads", 2 * kRange},
         {"fill_read", kRange},
         {"writes", 2 * kRange},
         {"has_carry"},
         {"is_final"},
         {"read_half"},
         {"write_half"}});
  }

  void AddLookupNodes() {
    const Setting bank_bits{"BANK_BITS", Log2(schedule_.banks)};
    const Setting depth{"DEPTH", schedule_.neighbor_buffer};
    Add(kNeighborRequest, {lanes_, slot_bits_});
    Add(kBankScheduler, {lanes_, slot_bits_, bank_bits, depth});
    Add(kVertexCache, {lanes_,
                       slot_bits_,
                       bank_bits,
                       {"ROWS", CeilDivide(schedule_.chip_vertices, schedule_.banks)},
                       value_bits_,
                       {"PIPELINES", schedule_.channels},
                       vertices_,
                       {"ULTRA", design_.rams.cache_in_uram}});
    Add(kNeighborReorder, {lanes_, value_bits_, depth});
    Add(kOffsetPreprocess, {vertices_, lanes_, vertex_bits_, {"REST_BITS", w_.lanes * (w_.edge + w_.owner) + 1}});
  }

  void AddArithmeticNodes() {
    const Accumulators& accumulators = kernels_.accumulators;
    const Setting term_bits{"TERM_BITS", w_.term};
    const auto held_bits = [](const LaneKernel& lane) {
      return Setting{"HELD_BITS", BusWidth(lane.kernel.inputs[0].fields)};
    };
    Add(kEdgeProcess, {vertices_,
                       lanes_,
                       vertex_bits_,
                       {"EDGE_BITS", w_.edge},
                       value_bits_,
                       term_bits,
                       held_bits(kernels_.process),
                       {"LATENCY", Latency(KernelRole::kProcess)},
                       {"OWN_BITS", 32 + w_.state},
                       {"READS_VERTEX", kernels_.process.reads_vertex}});
    Add(kParallelAccumulator, {vertices_,
                               lanes_,
                               vertex_bits_,
                               term_bits,
                               {"LATENCY", Latency(KernelRole::kCombine)},
                               {"IDENTITY", 0, accumulators.edges.Identity(Form::kNarrow)}});
    Add(kCarryAccumulator, {vertices_,
                            vertex_bits_,
                            term_bits,
                            {"CARRY_BITS", BusWidth(accumulators.edges.Fields(Form::kWide))},
                            {"WIDEN_LATENCY", Latency(KernelRole::kWiden)},
                            {"COMBINE_LATENCY", Latency(KernelRole::kCarry)},
                            {"NARROW_LATENCY", Latency(KernelRole::kNarrow)},
                            {"IDENTITY", 0, accumulators.edges.Identity(Form::kWide)}});
    AddEnableTree(KernelRole::kCarry, 7);
    Add(kVertexUpdate,
        {vertices_,
         slot_bits_,
         state_bits_,
         word_bits_,
         value_bits_,
         term_bits,
         {"TOTAL_BITS", w_.total},
         held_bits(kernels_.update),
         {"LATENCY", Latency(KernelRole::kUpdate)},
         {"TOTAL_LATENCY", Latency(KernelRole::kTotal)},
         {"IDENTITY", 0, accumulators.totals.Identity(Form::kWide)}},
        {{"done"}, {"changed"}, {"total", w_.total}});
    AddEnableTree(KernelRole::kTotal, 1);
  }

  Dataflow& design_;
  const Schedule& schedule_;
  const EngineProgram& plan_;
  const EngineKernels& kernels_;
  const Widths w_;
  const uint32_t pipeline_;
  const uint32_t die_;
  const Setting vertices_{"VERTICES", w_.vertices};
  const Setting lanes_{"LANES", w_.lanes};
  const Setting slot_bits_{"SLOT_BITS", w_.slot};
  const Setting vertex_bits_{"VERTEX_BITS", w_.vertex};
  const Setting value_bits_{"VALUE_BITS", w_.value};
  const Setting state_bits_{"STATE_BITS", w_.state};
  const Setting word_bits_{"WORD_BITS", w_.word};
  const Setting offset_bits_{"OFFSET_BITS", w_.offset};
  const Setting row_shift_{"ROW_SHIFT", Log2(schedule_.SlotsInRow())};
  const Setting first_lane_{"FIRST_LANE", int64_t{pipeline_} * schedule_.vertex_lanes};
  const Setting burst_{"BURST", kReadBurstBeats};
  const Setting lists_{"LISTS", plan_.Pushes()};
};

}  // namespace

uint32_t FindNode(const Dataflow& design, Module module, uint32_t pipeline) {
  const auto found = std::ranges::find_if(
      design.nodes, [&](const DataflowNode& node) { return node.module == module && node.pipeline == pipeline; });
  if (found == design.nodes.end())
    throw InternalError(fmt::format("pipeline {} has no {}", pipeline, Info(module).name));
  return static_cast<uint32_t>(found - design.nodes.begin());
}

void AddPipelines(Dataflow& design, const EngineProgram& plan, const EngineKernels& kernels,
                  const Floorplan& floorplan) {
  const std::vector<uint32_t>& dies = floorplan.dies;
  for (uint32_t p = 0; p < dies.size(); ++p) {
    PipelineBuilder(design, plan, kernels, p, dies[p]).AddNodes();
    design.nodes[FindNode(design, kVertexUpdate, p)].die = floorplan.update_dies[p];
  }
  for (uint32_t p = 0; p < dies.size(); ++p) PipelineBuilder(design, plan, kernels, p, dies[p]).AddLinks();
  for (Link& link : design.links) {
    if (design.nodes[link.from.node].die != design.nodes[link.to.node].die)
      link.depth = CrossingRegisters(design.schedule);
  }
}

}  // namespace edgemill::rtlgen
