#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "eccvp/models/common/bus_port.hpp"
#include "eccvp/models/cpu/engine/decoder.hpp"
#include "eccvp/models/cpu/engine/instruction.hpp"

namespace eccvp::engine {

struct Block;

/// Code is cached by address and mode, so that changing the mode flushes nothing.
using SiteKey = std::uint64_t;
constexpr SiteKey key_of(Address pc, Mode mode) { return SiteKey{mode} << 32 | pc; }

/// An instruction's place in a block. A block can be entered at any of its sites, so no instruction is decoded twice.
struct Site {
  SiteKey key = ~SiteKey{0};
  Block* block = nullptr;
  const Op* op = nullptr;
  std::uint32_t offset = 0;  ///< Cycles from the block's start to the instruction's, fetch stalls included.
  std::uint8_t marks = 0;    ///< A set of `Mark`. Only a block's first site has any.
  bool direct = false;       ///< Whether it was decoded through a direct pointer, so that its fetches need no bus.
  const Instruction* instruction = nullptr;
  const Timing* timing = nullptr;

  Address pc() const { return static_cast<Address>(key); }
};

/// How often each instruction of a block has run in one calling context, at the price of one increment a run.
struct Tally {
  Context* context;
  std::vector<std::int64_t> edges;  ///< Entries at each site, less exits just before it. Their running sum counts it.
  std::uint64_t taken = 0;          ///< Runs whose last instruction jumped.
};

/// The counters of one timing class.
struct ClassCounters {
  Counter instructions;
  Counter cycles;
};

/// A core's timing table with the counters that it fills.
struct Accounts {
  Accounts(Ledger& ledger, const std::string& component, TimingTable table);

  const ClassCounters& of(const Timing& timing) const { return classes[&timing - &timings[0]]; }

  TimingTable timings;
  std::vector<ClassCounters> classes;
  Counter stall_cycles;
  Counter sleep_cycles;
};

/// Straight-line code from one memory, decoded, with its cycles known in advance.
struct Block {
  Tally& tally(Context& context) { return tallies.front().context == &context ? tallies.front() : recall(context); }

  /// Moves the tallies into their contexts' counters.
  void settle(const Accounts& accounts);

  std::vector<Tally> tallies;  ///< The most recent first.
  std::uint32_t last_offset = 0;
  std::uint32_t cycles = 0;
  std::uint32_t taken_cycles = 0;
  Address end = 0;
  Flow flow = Flow::next;  ///< Of its last instruction.
  std::vector<Site> sites;
  std::vector<Op> ops;  ///< One more than the sites: the last one leaves.
  const Timing* taken_timing = nullptr;

  /// Every fetch is charged to the memory that holds the instruction, also one that looks past its end.
  std::optional<Counter> fetch_counter;
  std::uint32_t fetch_transfers = 0;
  std::uint32_t fetch_stall = 0;

  const std::uint8_t* memory_begin = nullptr;  ///< For code in a RAM: the bytes that it was decoded from.
  const std::uint8_t* memory_end = nullptr;
  Code code;  ///< For code without a direct pointer: one instruction, compared with memory before each run.

 private:
  Tally& recall(Context& context);
};

}  // namespace eccvp::engine
