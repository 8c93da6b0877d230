#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "eccvp/models/common/bus_port.hpp"
#include "eccvp/models/cpu/engine/decoder.hpp"
#include "eccvp/models/cpu/engine/instruction.hpp"
#include "eccvp/models/cpu/engine/observer.hpp"

namespace eccvp::engine {

struct BasicBlock;

namespace native {
struct Translation;
}

/// Code is cached by address and mode, so that changing the mode flushes nothing.
using SiteKey = std::uint64_t;
constexpr SiteKey key_of(Address pc, Mode mode) { return SiteKey{mode} << 32 | pc; }

/// An instruction's place in a block. A block can be entered at any of its sites, so no instruction is decoded twice.
struct Site {
  SiteKey key = ~SiteKey{0};
  BasicBlock* block = nullptr;
  const Op* op = nullptr;

  // Entering needs only this one record, as a long kernel leaves nothing else in the host's cache.
  mutable const Context* context = nullptr;  ///< The context that last entered here,
  mutable std::int64_t* edges = nullptr;     ///< and its tally.
  std::uint32_t offset = 0;                  ///< Cycles from the block's start to the instruction's, with fetch stalls.
  std::uint32_t to_last = 0;                 ///< Cycles from there to the start of the block's last instruction.
  Address owner = no_function;               ///< The function that it lies in, as does all of its block.
  std::uint16_t index = 0;
  std::uint8_t marks = 0;  ///< A set of `Mark`. Only a block's first site has any.
  bool direct = false;     ///< Whether it was decoded through a direct pointer, so that its fetches need no bus.

  mutable bool refused = false;    ///< Whether the translator has given up on it.
  mutable std::uint16_t heat = 0;  ///< How often the handlers have been entered here.
  mutable native::Translation* translation = nullptr;

  const Instruction* instruction = nullptr;
  const Timing* timing = nullptr;

  Address pc() const { return static_cast<Address>(key); }
  Mode mode() const { return static_cast<Mode>(key >> 32); }
};

/// How often each instruction of a block has run in one calling context, at the price of one increment a run.
struct Tally {
  /// The first of `edges` counts the runs whose last instruction jumped. Then, for each site, come the entries there
  /// less the exits just before it, whose running sum counts the instruction.
  static constexpr std::size_t taken = 0;
  static constexpr std::size_t first_site = 1;

  Context* context;
  std::vector<std::int64_t> edges;
  bool open = false;  ///< Whether it may have counted since it was settled.
};

/// The counters of one timing class.
struct ClassCounters {
  Counter instructions;
  Counter cycles;
  std::uint64_t unsettled = 0;  ///< Runs in the block that is being settled.
};

/// A core's timing table with the counters that it fills.
struct Accounts {
  Accounts(Ledger& books, const std::string& component, TimingTable table);

  /// Adds rows at the end, before any block refers to one.
  void append(const TimingTable& more);

  ClassCounters& of(const Timing& timing) { return classes[&timing - &timings[0]]; }
  const ClassCounters& of(const Timing& timing) const { return classes[&timing - &timings[0]]; }

  /// Moves the open tallies into their contexts' counters.
  void settle();

  Ledger& ledger;
  TimingTable timings;
  std::vector<ClassCounters> classes;
  Counter stall_cycles;
  Counter sleep_cycles;
  Profiler* profiler = nullptr;
  std::vector<std::pair<BasicBlock*, Context*>> open_tallies;

 private:
  void count_new_classes();

  std::string component_;
};

/// Straight-line code from one memory, decoded, with its cycles known in advance.
struct BasicBlock {
  /// Opens a context's tally, and returns its edges. They stay where they are for the block's life.
  std::int64_t* edges_in(Context& context, Accounts& accounts);

  /// Moves a context's tally into its counters, and closes it.
  void settle(Context& context, Accounts& accounts);

  /// With the stalls of its fetches, other than by a flash's lines.
  std::uint32_t cycles_of(const Timing& timing) const { return timing.cycles + timing.fetches.size() * fetch_stall; }

  /// The address after an instruction.
  Address end_of(const Site& site) const { return &site != &sites.back() ? (&site)[1].pc() : end; }

  /// Where the nth fetch of an instruction goes. One that would look past it stays at its start.
  Address fetch_address(const Site& site, std::size_t nth, unsigned bytes) const {
    const Address wanted = site.pc() + nth * bytes;
    return (wanted < end_of(site) ? wanted : site.pc()) & ~(bytes - 1);
  }

  /// Calls `add(counter, count)` for what one run of an instruction counts, its data aside.
  template <class Add>
  void itemise(const Site& site, const Timing& timing, const Accounts& accounts, Add add) const {
    add(accounts.of(timing).instructions, 1);
    add(accounts.of(timing).cycles, timing.cycles);
    if (fetch_stall != 0) add(accounts.stall_cycles, timing.fetches.size() * fetch_stall);
    if (fetch_counter) add(*fetch_counter, timing.fetches.size() * fetch_transfers);
    if (site.instruction != nullptr && site.instruction->custom != nullptr) add(executions_of(*site.instruction), 1);
  }

  std::uint32_t last_offset = 0;
  std::uint32_t cycles = 0;
  std::uint32_t taken_cycles = 0;
  Address end = 0;
  Flow flow = Flow::next;  ///< Of its last instruction.
  std::vector<Site> sites;
  std::vector<Op> ops;  ///< One more than the sites: the last one leaves.
  const Timing* taken_timing = nullptr;
  const Timing* straddled_timing = nullptr;  ///< Null unless it takes a look at the target to know the jump's time.
  std::vector<Tally> tallies;                ///< In the order of their contexts.

  /// Every fetch is charged to the memory that holds the instruction, also one that looks past its end.
  std::optional<Counter> fetch_counter;
  std::uint32_t fetch_transfers = 0;
  std::uint32_t fetch_stall = 0;
  FlashLines* lines = nullptr;  ///< If there are any, only native code runs several of its instructions at once.
  Address lines_base = 0;       ///< The address that their array would begin at.

  const std::uint8_t* memory_begin = nullptr;  ///< For code in a RAM: the bytes that it was decoded from.
  const std::uint8_t* memory_end = nullptr;
  Code code;  ///< For code without a direct pointer: one instruction, compared with memory before each run.

 private:
  static Counter executions_of(const Instruction& added);
  std::vector<Tally>::iterator tally_of(const Context& context);
};

}  // namespace eccvp::engine
