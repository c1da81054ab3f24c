#include "tools/costs/stages.h"

#include <memory>
#include <ostream>

#include "api/handover/design_folder.h"
#include "api/run/run.h"
#include "api/values/values_csv.h"
#include "dsl/load_program.h"
#include "graphs/read.h"
#include "host/layout/image.h"
#include "ir/program_json.h"
#include "support/files.h"

namespace edgemill::costs {
namespace {

struct Work {
  TemporaryDirectory folder;
  ir::Program program;
  rtlgen::Design design;
  graphs::Graph graph;
  api::Run run;

  void Compile(ir::Preset preset) { design = rtlgen::CompileDesign(program, {.schedule = {.preset = preset}}); }
};

void WriteEdgeList(const graphs::Csr& edges, std::ostream& out) {
  for (uint32_t v = 0; v < edges.VertexCount(); ++v) {
    for (uint64_t e = edges.offsets[v]; e < edges.offsets[v + 1]; ++e) out << v << ' ' << edges.neighbors[e] << '\n';
  }
}

}  // namespace

std::vector<Stage> StagesOfProgram(const std::function<ir::Program()>& describe) {
  const auto work = std::make_shared<Work>();
  return {{"describe", [=] { work->program = describe(); }},
          {"save, open", [=] { ir::ProgramFromJson(ir::ProgramToJson(work->program), "saved"); }},
          {"interpret", [=] { api::RunReference(work->program, graphs::ReadGraph("kron:10"), {}); }},
          {"optimise", [=] { ir::Optimise(work->program); }},
          {"narrow", [=] { work->Compile(ir::Preset::kNarrow); }},
          {"write",
           [=] {
             if (!work->design.verilog.files.empty())
               api::WriteDesignFolder(work->design, work->folder.Path() / "design");
           }},
          // It proves claims within a budget, and tries smaller schedules until one fits.
          {"fast", [=] { work->Compile(ir::Preset::kFast); }, 15}};
}

std::vector<Stage> StagesOfGraph(const std::string& algorithm, const std::string& generator) {
  const auto work = std::make_shared<Work>();
  work->program = dsl::LoadProgram(algorithm);
  work->Compile(ir::Preset::kPaper);
  const rtlgen::Design pipeline = work->design;
  work->Compile(ir::Preset::kFast);
  const std::string file = work->folder.Path() / "edges.txt";
  const auto inputs = [=] { return api::Bind(work->program, work->graph, {}); };
  return {{"generate",
           [=] {
             WriteFile(file, [&](std::ostream& out) { WriteEdgeList(graphs::ReadGraph(generator).out_edges, out); });
           }},
          {"read", [=] { work->graph = graphs::ReadGraph(file); }},
          {"interpret", [=] { work->run = api::RunReference(work->program, work->graph, {}); }},
          {"lay out paper", [=] { host::BuildImage(pipeline.dataflow, pipeline.board, work->graph, inputs()); }},
          {"lay out fast", [=] { host::BuildImage(work->design.dataflow, work->design.board, work->graph, inputs()); }},
          {"model", [=] { api::ModelDesign(work->design, work->graph, inputs()); }},
          {"write", [=] {
             WriteFile(file, [&](std::ostream& out) {
               api::WriteValues(out, work->program, work->graph, work->run.results);
             });
           }}};
}

}  // namespace edgemill::costs
