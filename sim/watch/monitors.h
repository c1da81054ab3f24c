#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>

#include "rtlgen/replace/contracts.h"
#include "sim/watch/promises.h"
#include "sim/watch/wiring.h"

namespace edgemill::sim {

struct Finding {
  std::string instance;
  std::string link;  // May be empty.
  uint64_t cycle = 0;
  std::string text;  // It names the other three.
  bool is_replaced = false;
};

// Checks the handshake of every link of a simulated design, and each module's contract, up to the first breach.
class Monitors {
 public:
  // What ends the run, with a DeviceFault. A slip in one of Edgemill's own modules need not cost a user a right result.
  enum class Ends : uint8_t { kAnyBreach, kBreachByReplacement };

  // This must outlive the board's runs.
  Monitors(const Wiring& wiring, Analyser& analyser, Ends ends = Ends::kBreachByReplacement);
  Monitors(const Monitors&) = delete;
  Monitors& operator=(const Monitors&) = delete;

  const std::optional<Finding>& Breach() const { return breach_; }
  // The module that most likely stopped a run in which nothing moves.
  std::optional<Finding> ExplainHang() const;

 private:
  // One set of nets. A link with a buffer has two.
  struct Stream {
    Wiring::Stream port;
    const ir::Link& link;
    bool is_at_source;
    Tap tap;
    std::map<size_t, ProbedField> fields;
    std::optional<HandshakeCheck> handshake;
    std::vector<std::function<void(uint64_t cycle, const uint32_t* sample)>> on_move;
    std::vector<Stream*> causes;  // Its listener must come after theirs.
    bool is_listening = false;
    std::optional<uint64_t> last_move;

    const ProbedField& Field(size_t index);
    const ProbedField& Field(std::string_view name) { return Field(port.IndexOf(name)); }
    std::optional<uint64_t> WaitingSince() const { return handshake ? handshake->WaitingSince() : std::nullopt; }
  };

  struct Promise {
    uint32_t node;
    const Stream &in, &out;
    PassageCheck check;
  };

  Stream& StreamOf(size_t link, bool at_source);
  void AddHandshake(Stream& stream);
  void AddPassage(uint32_t node, const rtlgen::Passage& passage);
  void AddBanks(uint32_t node);
  void Listen(Stream& stream);
  bool IsTheUsersOwn(const ir::Link& link) const;
  // With the user's files that it is made of.
  std::string Title(uint32_t node) const;
  Finding Accuse(uint32_t node, const ir::Link* link, uint64_t cycle, const std::string& complaint) const;
  void Raise(const Finding& finding);

  // These are in hang.cpp.
  std::vector<const Stream*> StreamsAt(uint32_t node, bool outputs) const;
  std::optional<Finding> HoldsUp(uint32_t node) const;
  uint64_t LastMove() const;
  Finding LastSignOf(uint32_t node) const;

  const Wiring& wiring_;
  Analyser& analyser_;
  const Ends ends_;
  std::map<std::string, Stream> streams_;  // By their valid.
  std::list<Promise> promises_;
  std::optional<Finding> breach_;
};

}  // namespace edgemill::sim
