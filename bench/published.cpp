#include "bench/page.h"

namespace edgemill::bench {

void AddPublishedFigures(Page& page) {
  page.Heading("Published figures, for context only");
  page.Paragraph(
      "Nothing in this table was measured here, and it does not compare directly with the figures above. Those are "
      "simulated cycles at an assumed clock. These come from boards unless noted and, below the first two rows, "
      "from graphs of 5 million to a billion edges. Edges are counted differently too: in BFS, ThunderGP counts every "
      "edge of every sweep, while Tang et al. "
      "and Edgemill count the graph's edges once. The preset narrow is Edgemill's own design, at the width and clock "
      "that Tang et al. gave Spatial; it is not Spatial.");
  page.Add({{"system", "device, memory, clock", "MTEPS", "source"},
            {{"Tang, Zheng, Liao and Jin", "XCVU9P, 16 edge lanes, 200 MHz",
              "3,200 at most, by its width; 26.19-30.57 times Spatial on PageRank and 7.9-16.1 times on BFS",
              "J. Computer Research and Development 58(3), 2021, doi:10.7544/issn1000-1239.2021.20190679"},
             {"Spatial, as they ran it", "2 edge lanes, 150 MHz",
              "300 at most, by its width; their ratios put its PageRank at 122 or less", "The same paper"},
             {"AccuGraph", "XCVU9P, simulated", "2,360 on average", "Yao et al., PACT 2018"},
             {"ThunderGP", "VCU1525, 4 DDR4 channels, 256 MHz",
              "Fixed-point PageRank: 5,223 at best, 3,186 on LiveJournal, 2,069 on web-Google",
              "Xtra-Computing/ThunderGP, docs/results.md; FPGA 2021"},
             {"GraFlex", "U280, 32 HBM channels, 180 MHz",
              "Fixed-point PageRank: geometric mean 4,371, 11,240 at best. BFS, the component's edges over total time: "
              "25-1,565 by full sweeps, 1,166-8,180 with a frontier",
              "eecysu/GraFlex, tables 3-8 of its paper"},
             {"ScalaBFS2", "U280, 32 HBM channels", "BFS only: 56,920 at best", "CGCL-codes/ScalaBFS, README"},
             {"Serpens", "U280, 24 HBM channels, 276 MHz", "SpMV only: 30,204 at best", "DAC 2022"}}});
}

}  // namespace edgemill::bench
