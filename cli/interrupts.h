#pragma once

namespace edgemill::cli {

// Makes SIGINT and SIGTERM end the tools that this process has started, as well as itself. A terminal signals them all,
// but `kill` and batch systems signal only the one.
void ForwardInterrupts();

// Does not return once one of those has arrived, so that a tool's death by it is not reported as a failure.
void EndIfInterrupted();

}  // namespace edgemill::cli
