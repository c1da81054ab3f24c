#include "rtlgen/pipeline/control_wires.h"

#include <fmt/core.h>

#include <algorithm>

#include "rtlgen/pipeline/fanout_trees.h"
#include "rtlgen/pipeline/readouts.h"
#include "rtlgen/pipeline/streams.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum Module;
using State = StateField::Role;

class PipelineWiring {
 public:
  PipelineWiring(Dataflow& design, const EngineKernels& kernels, Wiring& wiring, uint32_t pipeline)
      : design_(design),
        kernels_(kernels),
        wiring_(wiring),
        crossing_(CrossingRegisters(design.schedule)),
        pipeline_(pipeline) {}

  void Build() {
    Reset();
    InstructSequencer();
    ConfigureModules();
    HoldScalars();
    ReportToController();
  }

 private:
  uint32_t Local(Module module) const { return FindNode(design_, module, pipeline_); }
  // From the controller's side to a module of the current pipeline.
  void Send(Module module, std::string port, WireSource from) {
    wiring_.Drive(Local(module), std::move(port), std::move(from), crossing_);
  }
  void Join(Module from, const std::string& output, std::initializer_list<Module> modules, const std::string& input) {
    for (const Module module : modules) wiring_.Drive(Local(module), input, wiring_.Output(Local(from), output));
  }

  uint32_t AddTree(Module user, const std::string& signal, int width, uint32_t users, uint32_t loads) {
    const FanoutTree tree = PlanFanoutTree(design_.schedule, users, loads);
    const DataflowNode& beside = design_.nodes[Local(user)];
    const std::string prefix = beside.name.substr(0, beside.name.size() - Info(beside.module).name.size());
    design_.nodes.push_back({kFanoutTree,
                             prefix + signal + "_tree",
                             pipeline_,
                             beside.die,
                             {{"WIDTH", width},
                              {"USERS", users},
                              {"LEAVES", tree.leaves},
                              {"FANOUT", tree.fanout},
                              {"LEVELS", tree.levels}},
                             {{"data", width * static_cast<int>(users)}}});
    if (pipeline_ == 0) {
      const std::string verdict = tree.levels == 0
                                      ? fmt::format("not replicated: about {} loads", users * loads)
                                      : fmt::format("replicated for {} users by a tree of {} registers in {} levels",
                                                    users, tree.nodes, tree.levels);
      design_.remarks.push_back({{}, "fanout-trees", signal + ": " + verdict});
    }
    return static_cast<uint32_t>(design_.nodes.size() - 1);
  }

  void Reset() {
    constexpr uint32_t kLoadsInModule = 16;
    std::vector<uint32_t> users;
    for (uint32_t node = 0; node < design_.nodes.size(); ++node) {
      if (design_.nodes[node].pipeline == pipeline_ && Info(design_.nodes[node].module).resets) users.push_back(node);
    }
    const uint32_t tree = AddTree(kVertexSource, "reset", 1, static_cast<uint32_t>(users.size()), kLoadsInModule);
    wiring_.Drive(tree, "data", wiring_.Output(wiring_.Controller(), "engine_reset"), crossing_);
    for (int leaf = 0; leaf < std::ssize(users); ++leaf)
      wiring_.Drive(users[leaf], "reset", {WireSource::Kind::kOutput, tree, "data", leaf});
    for (const Module module : {kMemoryController, kResultWriter})
      Send(module, "bus_reset", {WireSource::Kind::kHostReset});
  }

  void InstructSequencer() {
    using Host = Argument::Role;
    for (const char* pulse : {"start", "resume"})
      Send(kBlockSequencer, pulse, wiring_.Output(wiring_.Controller(), pulse));
    for (const Module module : {kBlockSequencer, kOffsetReceive, kCacheFiller})
      Send(module, "partitioned", wiring_.ArgumentTap({Host::kPartitioned}, 1));
    for (const Module module : {kBlockSequencer, kActiveSet})
      Send(module, "rows", wiring_.ArgumentTap({Host::kRows}, 32));
    Send(kBlockSequencer, "word_beats", wiring_.ArgumentTap({Host::kWordBeats}, 32));
    Send(kBlockSequencer, "states", wiring_.ArgumentTap({Host::kStates, 0, 0, pipeline_}, 64));
    Send(kBlockSequencer, "carries", wiring_.ArgumentTap({Host::kCarries, 0, 0, pipeline_}, 64));
    for (const uint32_t generation : {0, 1})
      Send(kBlockSequencer, "values", wiring_.ArgumentTap({Host::kValues, generation, 0, pipeline_}, 64));
    using Ports = std::initializer_list<std::pair<const char*, State>>;
    for (const auto& [port, role] : Ports{{"column", State::kColumnAddress},
                                          {"offsets", State::kOffsetsAddress},
                                          {"neighbors", State::kNeighborAddress},
                                          {"neighbors", State::kNeighborBeats},
                                          {"weights", State::kWeightAddress},
                                          {"weights", State::kWeightBeats},
                                          {"blocks", State::kBlocksAddress}}) {
      Send(kBlockSequencer, port, wiring_.StateTap({role, pipeline_}));
    }
    for (const auto& [port, role] : Ports{{"blocks", State::kBlockCount},
                                          {"half", State::kHalf},
                                          {"is_first", State::kIsFirst},
                                          {"loads", State::kLoads},
                                          {"saves", State::kSaves},
                                          {"reads_edges", State::kReadsEdges},
                                          {"reads_weights", State::kReadsWeights},
                                          {"writes_cache", State::kWritesCache},
                                          {"in_place", State::kInPlace},
                                          {"skips", State::kSkips},
                                          {"repeats", State::kRepeats}}) {
      Send(kBlockSequencer, port, wiring_.StateTap({role}));
    }
    Join(kEdgeJoin, "drained", {kBlockSequencer}, "drained");
    Join(kVertexUpdate, "done", {kBlockSequencer}, "updated");
    Join(kMemoryController, "idle", {kBlockSequencer}, "memory_idle");
    for (const Module module : {kResultWriter, kCacheFiller, kActiveSet})
      Join(module, "idle", {kBlockSequencer}, "idle");
    for (uint32_t other = 0; other < design_.schedule.channels; ++other) {
      Send(kBlockSequencer, "changed", wiring_.Output(FindNode(design_, kVertexUpdate, other), "changed"));
    }
  }

  void ConfigureModules() {
    const auto set = [&](const std::string& output, std::initializer_list<Module> modules, const std::string& input) {
      Join(kBlockSequencer, output, modules, input);
    };
    set("sweep", {kVertexSource, kOffsetMatch, kEdgeScheduler, kResultWriter, kActiveSet}, "start");
    set("sweep", {kVertexUpdate}, "new_block");
    set("fetch", {kOffsetRequest, kOffsetReceive, kEdgeScheduler, kEdgeJoin}, "fetch");
    set("flush", {kOffsetRequest, kMemoryController, kEdgeScheduler}, "flush");
    set("first_row", {kVertexSource}, "first_row");
    set("rows", {kVertexSource}, "rows");
    set("vertex_reads", {kOffsetRequest}, "ranges");
    set("reads", {kOffsetReceive}, "reads");
    set("edge_reads", {kEdgeScheduler}, "ranges");
    if (std::ranges::none_of(design_.host.edges, &EdgeUse::weighted)) design_.wires.back().from.width /= 2;
    set("read_half", {kVertexCache}, "read_half");
    for (uint32_t writer = 0; writer < design_.schedule.channels; ++writer)
      Send(kVertexCache, "write_half", wiring_.Output(FindNode(design_, kBlockSequencer, writer), "write_half"));
    set("is_final", {kVertexUpdate}, "is_final");
    set("writes", {kResultWriter}, "ranges");
    set("fill", {kCacheFiller}, "start");
    set("fill_read", {kCacheFiller}, "range");
    set("fill_rows", {kCacheFiller}, "rows");
    Join(kResultWriter, "row_limits", {kVertexSource}, "row_limits");

    for (const Module module :
         {kBlockSequencer, kActiveSet, kVertexSource, kOffsetRequest, kOffsetReceive, kOffsetMatch, kEdgeScheduler}) {
      Send(module, "listed", design_.host.packs_lines ? WireSource{} : wiring_.StateTap({State::kListed}));
    }
    for (const Module module : {kActiveSet, kNeighborRequest})
      Send(module, "pushes", wiring_.StateTap({State::kPushes}));
    Send(kOffsetMatch, "settles", wiring_.StateTap({State::kSettles}));
    Send(kEdgeJoin, "reads_weights", wiring_.StateTap({State::kReadsWeights}));
    Send(kNeighborRequest, "reads_neighbors", wiring_.StateTap({State::kReadsNeighbors}));
    Send(kVertexUpdate, "saves", wiring_.StateTap({State::kSaves}));
    Send(kVertexUpdate, "new_sweep", wiring_.Output(wiring_.Controller(), "start"));
  }

  // These stand still from well before a block's first step reaches the lanes, so filling a tree costs no cycle.
  void HoldScalars() {
    for (const auto& [module, lane, lanes] : {std::tuple{kEdgeProcess, &kernels_.process, design_.schedule.edge_lanes},
                                              {kVertexUpdate, &kernels_.update, design_.schedule.vertex_lanes}}) {
      const uint32_t tree = AddTree(module, module == kEdgeProcess ? "process_invariants" : "update_invariants",
                                    BusWidth(lane->kernel.inputs[0].fields), lanes, HeldLoads(lane->kernel));
      wiring_.Drive(tree, "data", wiring_.StateTap({State::kTask}), crossing_);
      if (module == kVertexUpdate) {
        for (const char* flag : {"has_carry", "is_final"})
          wiring_.Drive(tree, "data", wiring_.Output(Local(kBlockSequencer), flag));
      }
      for (const Node& leaf : lane->held) wiring_.Drive(tree, "data", wiring_.ScalarTap(leaf), crossing_);
      wiring_.Drive(Local(module), "held", wiring_.Output(tree, "data"));
    }
  }

  void ReportToController() {
    const auto from = [&](Module module, const std::string& port) { return wiring_.Output(Local(module), port); };
    if (pipeline_ == 0) wiring_.Drive(wiring_.Controller(), "more_blocks", from(kBlockSequencer, "more_blocks"));
    wiring_.Drive(wiring_.Controller(), "done", from(kBlockSequencer, "done"), crossing_);
    wiring_.Drive(wiring_.Controller(), "totals", from(kVertexUpdate, "total"), crossing_);
    wiring_.Drive(wiring_.Controller(), "write_error", from(kResultWriter, "error"), crossing_);
    wiring_.Drive(wiring_.Controller(), "read_error", from(kMemoryController, "error"), crossing_);
    for (const Module module : {kMemoryController, kResultWriter})
      wiring_.Drive(wiring_.Controller(), "memory_idle", from(module, "idle"), crossing_);
  }

  Dataflow& design_;
  const EngineKernels& kernels_;
  Wiring& wiring_;
  const uint32_t crossing_;
  const uint32_t pipeline_;
};

}  // namespace

void AddControl(Dataflow& design, const EngineKernels& kernels) {
  Wiring wiring(design, kernels);
  for (uint32_t p = 0; p < design.schedule.channels; ++p) PipelineWiring(design, kernels, wiring, p).Build();
  AddReadouts(design, kernels, wiring);
}

}  // namespace edgemill::rtlgen
