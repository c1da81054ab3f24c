#include "sim/board/model/control_master.h"

#include "sim/board/model/axi_checker.h"

namespace edgemill::sim::model {
namespace {

constexpr uint32_t kPatienceCycles = 1000;

}  // namespace

ControlMaster::ControlMaster(const Pins& pins) : design_(*pins.control_outputs), board_(*pins.control_inputs) {
  board_ = {};
}

void ControlMaster::BeginWrite(uint32_t offset, uint32_t value) {
  Begin({.reset_n = 1, .awvalid = 1, .awaddr = offset, .wvalid = 1, .wdata = value, .wstrb = 0xF, .bready = 1});
}

void ControlMaster::BeginRead(uint32_t offset) { Begin({.reset_n = 1, .arvalid = 1, .araddr = offset, .rready = 1}); }

void ControlMaster::Begin(const ControlInputs& request) {
  request_ = request;
  busy_ = true;
  waited_ = 0;
}

void ControlMaster::Tick(uint64_t cycle) {
  const bool write_taken = board_.bready && !board_.awvalid && !board_.wvalid;
  const bool read_taken = board_.rready && !board_.arvalid;
  if ((design_.bvalid && !write_taken) || (design_.rvalid && !read_taken))
    throw Breach("a response came before its request");
  if (!busy_) return;
  if (waited_++ == 0) {
    board_ = request_;
    return;
  }
  if (design_.awready) board_.awvalid = 0;
  if (design_.arready) board_.arvalid = 0;
  if (design_.wready && board_.wvalid) {
    board_.wvalid = 0;
    result_ = cycle;
  }
  if (design_.bvalid) return Finish(design_.bresp);
  if (design_.rvalid) {
    result_ = design_.rdata;
    return Finish(design_.rresp);
  }
  if (waited_ > kPatienceCycles) Complain("was not answered");
}

void ControlMaster::Finish(uint32_t response) {
  if (response != 0) Complain("was answered with an error");
  board_ = {.reset_n = 1};
  busy_ = false;
}

void ControlMaster::Complain(const char* complaint) const {
  const std::string access = request_.arvalid ? "the read of register " + Hex(request_.araddr)
                                              : "the write to register " + Hex(request_.awaddr);
  throw Breach(access + " " + complaint);
}

}  // namespace edgemill::sim::model
