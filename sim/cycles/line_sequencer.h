#pragma once

#include "sim/cycles/site.h"

namespace edgemill::sim::cycles {

// em_line_sequencer, and em_source_loader as it works beyond the chip.
class LineSequencer {
 public:
  // `tile_slots` are the first slot of each tile of destinations.
  LineSequencer(Site& site, std::vector<uint32_t> tile_slots);

  // Starts to read the launch's edges round and round.
  void Fetch(Cycle pulse);
  void Start();
  Doing Tick(Cycle now);
  bool IsIdle() const { return !is_running_; }

 private:
  Doing IssueLine(Cycle now, const ir::LineCommand& command);
  bool AskForSources(Cycle now, const ir::LineCommand& command);
  void LoadSources(Cycle now);
  void Finish();

  Site& site_;
  const std::vector<uint32_t> tile_slots_;
  std::vector<ir::LineCommand> commands_;
  size_t next_ = 0;
  uint32_t issued_ = 0;  // Of that command's lines.
  bool is_running_ = false;
  uint32_t tiles_closed_ = 0;

  std::deque<uint32_t> loaded_rows_;  // The first rows of the tiles of sources that were asked for.
  uint32_t source_row_ = 0;           // That of the one in use.
  Delayed<ir::LineCommand> loads_;
  uint32_t rows_left_ = 0;
  bool is_sending_ = false;
};

}  // namespace edgemill::sim::cycles
