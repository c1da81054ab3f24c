#pragma once

namespace edgemill::cli {

// Holds back SIGINT, SIGTERM and SIGHUP while a file is being replaced, and makes Ctrl-Z suspend the running tools too.
void HandleSignals();

// Does not return once a signal that ends this process has arrived, so that the exit status tells of it.
void EndIfInterrupted();

}  // namespace edgemill::cli
