#pragma once

#include <memory>

#include "api/run/run.h"
#include "reference/interpreter.h"

namespace edgemill::api {

// Where a session's runs take place: on the simulated board, or on a card.
class Venue {
 public:
  struct Opened {
    host::Device& device;
    bool is_new;  // It holds nothing of an earlier run.
  };

  virtual ~Venue() = default;

  // `expected` is the interpreter's.
  virtual Opened Open(host::Image& image, const ir::Results& expected, const RunOptions& options, Run& run) = 0;
  // Adds what only the venue can tell to a run that has been checked.
  virtual void Conclude(host::Image& /*image*/, const std::vector<uint64_t>& /*readouts*/,
                        const reference::InterpretOptions& /*options*/, Run& /*run*/) {}
  // The device is in an unknown state, so the next run needs a new one.
  virtual void Close() = 0;
};

// Throws as host::OpenXrtBoard does.
std::unique_ptr<Venue> OpenCard(const rtlgen::Design& design, const std::filesystem::path& xclbin, uint32_t card);

// A design's runs on one graph. The first lays the graph out and sends it; later ones send only the inputs that differ.
class Session {
 public:
  // The design and the graph must outlive this.
  Session(const rtlgen::Design& design, const graphs::Graph& graph, std::unique_ptr<Venue> venue)
      : design_(design), graph_(graph), venue_(std::move(venue)) {}

  // `inputs` stand for the settings in `options`. A program that fails in the interpreter is not run.
  Run Execute(ir::Inputs inputs, const RunOptions& options);

 private:
  void RunOnVenue(reference::Reference& reference, const reference::InterpretOptions& interpreted,
                  const RunOptions& options, Run& run);

  const rtlgen::Design& design_;
  const graphs::Graph& graph_;
  const std::unique_ptr<Venue> venue_;
  std::optional<host::Image> image_;
  host::Residence residence_;
};

}  // namespace edgemill::api
