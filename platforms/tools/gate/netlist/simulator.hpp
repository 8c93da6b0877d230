#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/timed_netlist.hpp"

namespace eccvp::gate {

struct Energy {
  double switching_j = 0;  ///< in the loads of all nets but the clock's
  double internal_j = 0;   ///< within cells, but for the part in `clock_j`
  double clock_j = 0;      ///< in the clock's nets, its gates and buffers, and the clock pins of storage
  double leakage_j = 0;

  double dynamic_j() const { return switching_j + internal_j + clock_j; }
  double total_j() const { return dynamic_j() + leakage_j; }
  Energy& operator+=(const Energy& other);
  Energy times(double factor) const;
};

/// What a net has done in the timed cycles.
struct NetActivity {
  std::uint64_t toggles = 0;
  double high_s = 0;
};

/// A two-valued, event-driven simulation of a netlist, one clock cycle at a time.
///
/// A cycle begins with the rise of the clock, right after which the inputs change, and each half of it runs until
/// nothing moves: the clock is never too fast. The first cycle lacks the rise, and storage starts at 0.
class alignas(64) Simulator {  // so that those of two threads share no cache line
 public:
  struct Options {
    double clock_hz = 1e6;
    bool records_activity = false;
    /// Delays are rounded to this. By default it is a sixteenth of their mean.
    double tick_s = 0;
  };

  Simulator(const TimedNetlist& timed_netlist, const Options& options);

  /// Sets up to 64 bits of an input for the next cycle, and those after it. `port` indexes the netlist's ports.
  void drive(std::size_t port, std::uint64_t value, std::size_t first_bit = 0);
  /// Up to 64 bits of a port, at the end of the last cycle.
  std::uint64_t read(std::size_t port, std::size_t first_bit = 0) const;
  bool value(Net net) const { return nodes_[node_of_[net]].value; }

  /// With the library's delays, so with glitches. A pulse shorter than a gate's delay does not pass it.
  Energy timed_cycle();
  /// Reaches the same state several times faster, without delays or energy.
  void untimed_cycle();
  /// Either of those.
  Energy cycle(bool timed);

  StoredBits stored() const;
  /// Goes straight to the end of a cycle that had the inputs which are driven now, and left these bits.
  void restore(const StoredBits& bits);

  /// These need `records_activity`.
  NetActivity activity(Net net) const;
  double recorded_s() const;

 private:
  /// An entry of a Behaviour's table. A row of it is a state.
  struct Step {
    std::uint32_t next_row;
    std::int32_t leakage_change;
    std::uint16_t effect;
    std::uint16_t flips;
  };

  /// An Effect in one instance. Energies are whole attojoules, so that sums are exact and quick.
  struct Cost {
    std::int32_t input_aj;
    std::int32_t output_aj;
    std::uint32_t delay;

    bool operator<(const Cost& other) const {
      return std::tie(input_aj, output_aj, delay) < std::tie(other.input_aj, other.output_aj, other.delay);
    }
  };

  /// A net and its driver, which has at most one edge under way. All that an event touches lies together.
  struct alignas(32) Node {
    std::uint32_t row = 0;
    std::uint32_t first_cost = 0;
    std::uint32_t due = 0;  ///< the tick of that edge, or 0
    std::int32_t due_aj = 0;
    std::int32_t switching_aj = 0;
    std::uint32_t first_sink = 0, end_sink = 0;
    bool value = false;
    bool is_clock = false;
  };

  struct Sink {
    std::uint32_t node : 27;
    std::uint32_t on_clock : 1;
    std::uint32_t input : 4;
  };

  /// So many are copied whether a net has them or not, which saves a branch. Arrays of sinks have that much to spare.
  static constexpr std::uint32_t sinks_at_once = 8;

  /// A link in the list of a tick. It is stale if its node is no longer due then.
  struct Event {
    std::uint32_t node;
    std::uint32_t next;
  };

  /// A gate that stores. The rows in which it holds 1 follow those in which it holds 0.
  struct Keeper {
    std::uint32_t node;
    std::uint32_t instance;
    std::uint32_t first_row, first_row_of_one;
    const Behaviour* behaviour;
  };

  struct Record {
    std::uint64_t toggles = 0;
    double falls_less_rises_s = 0;
  };

  void number_nodes(const TimedNetlist& timed_netlist);
  void build_tables(const TimedNetlist& timed_netlist);
  std::int32_t leakage_level(const Behaviour& behaviour, unsigned state) const;
  void build_costs(const TimedNetlist& timed_netlist);
  void connect(const TimedNetlist& timed_netlist);
  void power_up(const TimedNetlist& timed_netlist);

  void post(std::uint32_t node, std::uint32_t tick);
  void grow_events();
  template <bool Records>
  void run_timed();
  template <bool Records>
  std::size_t fire(std::uint32_t first, std::uint32_t now);
  void react(std::size_t reached, std::uint32_t now);
  std::int64_t timed_half();  // returns the leakage at its end
  bool holds_one(const Keeper& keeper) const { return nodes_[keeper.node].row >= keeper.first_row_of_one; }
  void invert(const Keeper& keeper);
  void mark_inputs();
  void mark(std::uint32_t node) { changing_[node / 64] ^= std::uint64_t{1} << node % 64; }
  template <bool Records>
  void run_untimed();
  void untimed_half();
  void record(std::uint32_t node, std::uint32_t tick);
  void shift_record(std::size_t node);
  [[noreturn]] void fail_to_settle() const;

  const Netlist& netlist_;
  Options options_;
  std::vector<std::uint32_t> node_of_;
  std::vector<Node> nodes_;
  std::vector<Sink> sinks_;
  std::vector<Step> steps_;
  std::vector<std::int32_t> leakages_;  // in the state of each step
  std::vector<Cost> costs_;
  std::vector<Keeper> keepers_;
  std::map<const Behaviour*, std::uint32_t> first_rows_;

  std::uint32_t first_input_ = 0, end_input_ = 0;  // the nodes of the inputs other than the clock
  std::vector<std::uint8_t> driven_;               // what they will be
  bool started_ = false;

  std::vector<std::uint32_t> wheel_;  // the first event of each tick, modulo a power of two above the longest delay
  std::vector<Event> events_;         // of the current half cycle; 0 ends a list
  std::uint32_t event_count_ = 1;
  std::uint32_t outstanding_ = 0;
  std::vector<Sink> reached_;
  std::vector<std::uint64_t> changing_;  // a bit for each node, in the untimed cycles

  std::int64_t switching_aj_ = 0, internal_aj_ = 0, clock_aj_ = 0;
  double leakage_unit_w_ = 0;
  std::int64_t leakage_ = 0;

  std::vector<Record> records_;
  std::uint64_t timed_halves_ = 0;
};

}  // namespace eccvp::gate
