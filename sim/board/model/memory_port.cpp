#include "sim/board/model/memory_port.h"

#include <cstring>

#include "sim/board/model/transaction.h"

namespace edgemill::sim::model {
namespace {

constexpr uint32_t kOkay = 0;
constexpr uint32_t kSubordinateError = 2;
constexpr size_t kEarlyBeatLimit = 16;
constexpr double kLateChannelNs = 4000;

}  // namespace

MemoryPort::MemoryPort(const sc_core::sc_module_name& name, const Settings& settings, const Pins& pins,
                       uint32_t channel, Traffic& traffic)
    : sc_module(name),
      settings_(settings),
      lateness_ns_(settings.late_channel == channel ? kLateChannelNs : 0),
      design_(pins.memory_outputs[channel]),
      board_(pins.memory_inputs[channel]),
      traffic_(traffic),
      random_(settings.seed, channel),
      checker_(settings.memory.beat.Bytes()),
      reads_(settings.memory.channel.outstanding_bursts) {
  board_ = {};
}

void MemoryPort::Tick(double now_ns, double period_ns) {
  checker_.Check(design_, board_, write_addresses_.empty() ? nullptr : &write_addresses_.front());

  if (design_.ar.valid && board_.arready) AcceptRead(now_ns);
  if (design_.aw.valid && board_.awready) write_addresses_.push_back(design_.aw);
  if (design_.w.valid && board_.wready) early_beats_.push_back(design_.w);
  GatherWrites(now_ns);
  if (board_.rvalid && design_.rready) {
    board_.rvalid = 0;
    if (board_.rlast) {
      first_read_ = (first_read_ + 1) % reads_.size();
      --read_count_;
    }
  }
  if (board_.bvalid && design_.bready) {
    board_.bvalid = 0;
    responses_.pop_front();
  }

  const double next_edge_ns = now_ns + period_ns + kRoundingNs;
  if (!board_.rvalid && read_count_ > 0) OfferReadBeat(next_edge_ns);
  if (!board_.bvalid && !responses_.empty()) OfferWriteResponse(next_edge_ns);
  board_.arready = read_count_ < reads_.size() && !Stalls();
  board_.awready =
      write_addresses_.size() + responses_.size() < settings_.memory.channel.outstanding_bursts && !Stalls();
  board_.wready = early_beats_.size() < kEarlyBeatLimit && !Stalls();
}

void MemoryPort::AcceptRead(double now_ns) {
  ReadBurst& read = reads_[(first_read_ + read_count_++) % reads_.size()];
  read.last_beat_ns = now_ns + lateness_ns_ + Transport(tlm::TLM_READ_COMMAND, design_.ar, read.data, {});
  read.beats = design_.ar.len + 1;
  read.sent = 0;
}

void MemoryPort::OfferReadBeat(double next_edge_ns) {
  ReadBurst& read = reads_[first_read_];
  const uint32_t later_beats = read.beats - read.sent - 1;
  if (read.last_beat_ns - later_beats * settings_.memory.BeatNs() > next_edge_ns || Stalls()) return;
  std::memcpy(board_.rdata, &read.data[read.sent++ * BeatBytes()], BeatBytes());
  board_.rvalid = 1;
  board_.rlast = later_beats == 0;
  board_.rresp = traffic_.read_beats++ == settings_.failing_read_beat ? kSubordinateError : kOkay;
}

void MemoryPort::GatherWrites(double now_ns) {
  for (; !early_beats_.empty() && !write_addresses_.empty(); early_beats_.pop_front()) {
    const AddressPins& burst = write_addresses_.front();
    const WritePins& beat = early_beats_.front();
    const size_t offset = gathered_beats_ * BeatBytes();
    const bool last = gathered_beats_++ == burst.len;
    if (last != (beat.last != 0)) {
      throw BurstBreach(
          "write", burst,
          last ? "has no wlast on its last beat" : "has wlast on beat " + std::to_string(gathered_beats_));
    }
    std::memcpy(&write_data_[offset], beat.data, BeatBytes());
    for (size_t lane = 0, lanes = BeatBytes(); lane < lanes; ++lane) {
      write_enables_[offset + lane] =
          (beat.strb[lane / 32] >> lane % 32 & 1) != 0 ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED;
    }
    if (!last) continue;
    FinishWrite(burst, now_ns);
    write_addresses_.pop_front();
    gathered_beats_ = 0;
  }
}

void MemoryPort::FinishWrite(const AddressPins& burst, double now_ns) {
  const bool fails = traffic_.write_bursts++ == settings_.failing_write_burst;
  if (fails) write_enables_.fill(TLM_BYTE_DISABLED);
  const double delay_ns =
      Transport(tlm::TLM_WRITE_COMMAND, burst, write_data_, std::span(write_enables_).first(burst.Bytes()));
  responses_.push_back({now_ns + delay_ns, fails ? kSubordinateError : kOkay});
}

void MemoryPort::OfferWriteResponse(double next_edge_ns) {
  if (responses_.front().due_ns > next_edge_ns || Stalls()) return;
  board_.bvalid = 1;
  board_.bresp = responses_.front().code;
}

double MemoryPort::Transport(tlm::tlm_command command, const AddressPins& burst, Page& data,
                             std::span<unsigned char> enables) {
  Describe(payload_, command, burst.Address(), std::span(data).first(burst.Bytes()), enables);
  sc_core::sc_time delay;
  socket->b_transport(payload_, delay);
  if (payload_.is_response_error()) {
    throw BurstBreach(payload_.is_read() ? "read" : "write", burst, "reaches outside the buffers of this channel");
  }
  return static_cast<double>(delay.value()) / 1000;
}

}  // namespace edgemill::sim::model
