// `edgemill run` on a compiled folder.
#include <doctest/doctest.h>

#include <regex>

#include "api/handover/design_folder.h"
#include "api/handover/open_folder.h"
#include "dsl/load_program.h"
#include "tests/api/workbench/edits.h"
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

TEST_CASE_FIXTURE(Workspace, "a folder opens as the design that was written, whatever chose that") {
  const std::vector<std::pair<std::string, rtlgen::DesignOptions>> cases{
      {"pagerank", {.disabled_passes = {"rotate", "fanout-trees"}, .name = "ranks"}},
      {"k-truss", {SmallHardware().schedule}},
      {"mis", {Saving().schedule}},
      {"spmv", {ThreeOnHbm().schedule, AwkwardHbmBoard()}}};
  for (const auto& [algorithm, options] : cases) {
    const rtlgen::Design written = rtlgen::CompileDesign(dsl::LoadProgram(algorithm), options);
    api::WriteDesignFolder(written, Path(algorithm));
    const rtlgen::Design opened = api::OpenDesignFolder(Path(algorithm));
    CHECK(rtlgen::DescribeReplacements(opened) == "");
    CHECK(opened.dataflow.schedule == written.dataflow.schedule);
    CHECK((opened.verilog.files == written.verilog.files));
  }
}

TEST_CASE_FIXTURE(Workspace, "a folder runs as it stands, with its edits") {
  Expect(0, "edgemill compile bfs -o bfs" + kSmall);
  const std::string run = "edgemill run bfs/ g.txt --quick-build";
  CHECK(Report(0, run)["cycles"] == Report(0, "edgemill run bfs g.txt" + kQuick)["cycles"]);
  CHECK_CONTAINS(Expect(0, "edgemill run bfs g.txt" + kQuick).errors,
                 "Taking bfs as the shipped algorithm; write bfs/ for the folder");

  const std::string update = "bfs/rtl/edgemill_bfs_em_vertex_update.v", right = Read(update);
  Write("bfs/rtl/my zero.v", "module zero (output wire [31:0] y); assign y = 0; endmodule\n");
  Write("bfs/files.f", Read("bfs/files.f") + "// Mine.\r\n./rtl/my zero.v\r\n");
  Write(update, Edited(right, {{".reduced_i(in_reduced_i[i*TERM_BITS+:TERM_BITS])", ".reduced_i(none)"},
                               {"    edgemill_bfs_kernel_update kernel",
                                "wire [31:0] none; zero z (none); edgemill_bfs_kernel_update kernel"}}));
  const nlohmann::json report = Report(1, run);
  CHECK(report["status"] == "mismatch");
  CHECK(report["replaced"][0]["module"] == "vertex_update");
  CHECK(report["replaced"][1]["file"] == "bfs/rtl/my zero.v");
  CHECK(report["fault"]["sweep"] == 1);
  CHECK(report["fault"]["value"]["actual"] == "0");

  Write(update, right + "not Verilog");
  CheckMessage(FirstLines(Complaint(2, run), 1), "error: " + update + ":…: syntax error…");
}

TEST_CASE_FIXTURE(Workspace, "line ends are no edit, and a working copy may be dropped into a folder") {
  Expect(0, "edgemill compile bfs -o out" + kSmall);
  const std::string file = "out/rtl/edgemill_bfs_em_neighbor_reorder.v";
  Write(file, std::regex_replace(Read(file), std::regex("\n"), "\r\n"));
  Write("out/files.f", std::regex_replace(Read("out/files.f"), std::regex("\n"), " // Ours.\n"));
  CHECK(rtlgen::DescribeReplacements(api::OpenDesignFolder(Path("out"))) == "");
  Write(file, Expect(0, "edgemill module neighbor_reorder").output);
  const nlohmann::json report = Report(0, "edgemill run out g.txt --quick-build");
  CHECK(report["replaced"].size() == 1);
}

TEST_CASE_FIXTURE(Workspace, "a folder remembers what was replaced when it was written") {
  Expect(0, "edgemill module edge_tagger -o mine.v");
  Expect(0, "edgemill compile bfs -o out --replace edge_tagger=mine.v" + kSmall);
  CHECK(rtlgen::DescribeReplacements(api::OpenDesignFolder(Path("out"))) ==
        "edge_tagger is " + Path("out/rtl/edgemill_bfs_em_edge_tagger.v").string());
}

TEST_CASE_FIXTURE(Workspace, "a folder runs with its top module edited") {
  Expect(0, "edgemill compile bfs -o out" + kSmall);
  const std::string top = "out/rtl/edgemill_bfs_top.v";
  Write(top, Edited(Read(top), {{"endmodule", "initial $display(\"Greetings.\");\nendmodule"}}));
  const Completion done = Expect(0, "edgemill run out g.txt --quick-build");
  CHECK_CONTAINS(done.errors, "Greetings.");
  CHECK_CONTAINS(done.output, "replaced   top by " + top);
  CHECK_CONTAINS(done.output, ". sweep  bfs.cpp:");
}

TEST_CASE_FIXTURE(Workspace, "a folder that cannot be run says why") {
  Expect(0, "edgemill compile bfs -o out" + kSmall);
  CheckMessage(Complaint(2, "edgemill run out g.txt --tune edge_lanes=8"),
               "error: out is a compiled design, so its hardware is settled; edit its Verilog, or compile it again");
  CheckMessage(Complaint(2, "edgemill run out/rtl g.txt"),
               "error: out/rtl is a folder, but has no design.json; give one that `edgemill compile` wrote");
  nlohmann::json other = Json("out/dataflow.json");
  other["schedule"]["edge_lanes"] = 8;
  Write("out/dataflow.json", other.dump());
  CheckMessage(Complaint(2, "edgemill run out g.txt"),
               "error: out does not hold the design that this Edgemill makes of out/dataflow.json, so it cannot be "
               "driven; write it again with "
               "`edgemill compile out/dataflow.json --schedule out/dataflow.json -o out`, which keeps edited files "
               "beside the new ones");
  Expect(0, "edgemill compile out/dataflow.json --schedule out/dataflow.json -o out");
  Expect(0, "edgemill run out g.txt --backend reference");
}

TEST_CASE_FIXTURE(Workspace, "a folder's list of files holds files alone, and all that the design needs") {
  Expect(0, "edgemill compile bfs -o out" + kSmall);
  const std::string listed = Read("out/files.f");
  Write("out/files.f", listed + "+define+MINE\n");
  CheckMessage(Complaint(2, "edgemill run out g.txt"),
               "error: out/files.f: '+define+MINE' is an option; list only files there");
  Write("out/files.f", listed.substr(listed.find('\n') + 1));
  CheckMessage(Complaint(2, "edgemill run out g.txt"),
               "error: out/files.f does not list rtl/….v, which the design needs");
}

}  // namespace
}  // namespace edgemill::test
