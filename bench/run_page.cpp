#include "bench/run_page.h"

#include <fmt/core.h>

#include "bench/page.h"
#include "bench/runs_json.h"
#include "support/files.h"

namespace edgemill::bench {

void WriteRunPage(const api::RunRecord& record, const std::filesystem::path& file) {
  const Measurement run = FromReport(api::RunReport(record), "the run's report");
  Page page(fmt::format("{} on {}", run.program, run.graph));
  page.Paragraph(fmt::format("Vertices: {}. Edges: {}. Iterations: {}. Status: {}{}.", run.vertices, run.edges,
                             record.run.results.iterations, Name(run.status),
                             record.run.verified ? ", verified against the reference interpreter" : ""));
  if (run.schedule) {
    AddResults(page, {&run, 1});
  } else {
    page.Paragraph("The reference interpreter ran this program, so there are no cycles to show.");
    for (const std::string& note : run.notes) page.Paragraph(note);
  }
  WriteFile(file, page.Finish());
}

}  // namespace edgemill::bench
