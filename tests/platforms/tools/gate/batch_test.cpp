// The batch simulator against the event-driven one with all its delays, on random netlists.
#include <random>

#include <gtest/gtest.h>

#include "eccvp/platforms/tools/gate/netlist/batch_simulator.hpp"

#include "platforms/tools/gate/gate_rig.hpp"

namespace eccvp::test {
namespace {

using gate::Lanes;
using gate::Net;

/// A netlist of OSU's cells. Ports 0 to 3 are the clock, the reset, 16 inputs and the outputs.
class Sketch {
 public:
  explicit Sketch(const gate::Library& library) : library_(library) {
    netlist.ports = {{"clk_i", true, {clock}}, {"rst_ni", true, {reset}}, {"d_i", true, {}}, {"y_o", false, {}}};
    for (int bit = 0; bit < 16; ++bit) netlist.ports[2].bits.push_back(netlist.add_net());
  }

  const std::vector<Net>& inputs() const { return netlist.ports[2].bits; }
  void output(Net net) { netlist.ports[3].bits.push_back(net); }
  Net add(std::string_view cell, std::vector<Net> pins) {
    return netlist.add_cell(cell_named(library_, cell), std::move(pins));
  }
  /// Gives the storage cell that drives `q` its data.
  void feed(Net q, Net data) {
    for (gate::Instance& instance : netlist.instances) {
      if (instance.outputs.front() == q) instance.inputs[1] = data;
    }
  }

  gate::Netlist netlist;
  const Net clock = netlist.add_net(), reset = netlist.add_net();

 private:
  const gate::Library& library_;
};

/// Every kind of storage, on both edges, behind nested gates that park the clock low or high, in random logic.
gate::Netlist random_netlist(const gate::Library& library, std::mt19937_64& random) {
  Sketch sketch(library);
  const auto any = [&](const std::vector<Net>& nets) { return nets[random() % nets.size()]; };
  std::vector<Net> clocks{sketch.clock, sketch.add("INVX1", {sketch.clock})}, data = sketch.inputs(), unfed;
  const auto gated = [&](Net clock, Net& latch) {
    const bool parks_low = random() % 2 == 0;
    latch = sketch.add("LATCH", {parks_low ? sketch.add("INVX1", {clock}) : clock, any(data)});
    return sketch.add(parks_low ? "AND2X1" : "OR2X1", {clock, latch});
  };
  // A latch's clock must not depend on the latch, so these enables are inputs.
  std::vector<Net> latch_clocks = clocks;
  for (Net latch = 0; latch_clocks.size() < 5;) latch_clocks.push_back(gated(any(latch_clocks), latch));
  while (clocks.size() < 8) clocks.push_back(gated(any(clocks), unfed.emplace_back()));

  const Net late_reset = sketch.add("DFFSR", {sketch.clock, gate::always_high, sketch.reset, gate::always_high});
  for (int count = 0; count < 12; ++count) {
    const Net reset = any({sketch.reset, late_reset});
    for (const Net q : {sketch.add("DFFPOSX1", {any(clocks), 0}), sketch.add("DFFNEGX1", {any(clocks), 0}),
                        sketch.add("DFFSR", {any(clocks), 0, reset, gate::always_high}),
                        sketch.add("DFFSR", {any(clocks), 0, gate::always_high, reset})}) {
      data.push_back(q);
      unfed.push_back(q);
    }
  }
  const Names kinds{"XOR2X1", "XNOR2X1", "NAND3X1", "NOR2X1", "AOI22X1", "OAI21X1", "MUX2X1", "FAX1", "INVX1", "LATCH"};
  for (int count = 0; count < 200; ++count) {
    const std::string& kind = kinds[random() % kinds.size()];
    std::vector<Net> pins(cell_named(library, kind).inputs.size());
    for (Net& pin : pins) pin = any(data);
    if (kind == "LATCH") pins.front() = any(latch_clocks);
    sketch.add(kind, pins);
    for (const Net net : sketch.netlist.instances.back().outputs) data.push_back(net);
  }
  for (const Net q : unfed) sketch.feed(q, any(data));
  for (int count = 0; count < 64; ++count) sketch.output(any(data));
  return std::move(sketch.netlist);
}

/// A batch simulator, and a timed one that stands in for the RTL.
class BatchRig {
 public:
  /// Writes what the RTL's variables would show of these stored bits into `hint_words` of zeros.
  using Hints = std::function<void(const gate::StoredBits&, std::uint64_t*)>;
  static constexpr std::size_t pin_words = 3, hint_words = 8;

  BatchRig(gate::Netlist netlist, Hints hints)
      : timed_netlist_(std::move(netlist), 1.8),
        hints_(std::move(hints)),
        batch(timed_netlist_.netlist(), gate::cycle_logic_of(timed_netlist_).value(), {0, 0, 1, 2}) {
    record(3, 1);
  }

  /// A batch of random inputs. The reset is active in the cycle `reset_at`.
  void record(unsigned cycles, unsigned reset_at = 0) {
    snapshots_.restart();
    stored_ = {reference_.stored()};
    energies_j_ = {0};
    for (unsigned lane = 1; lane <= cycles; ++lane) {
      std::uint64_t* row = last_row = snapshots_.add();
      std::fill_n(row, snapshots_.width(), 0);
      row[0] = lane != reset_at;
      row[1] = random_() % 0x10000;
      drive(reference_, lane);
      energies_j_.push_back(reference_.timed_cycle().total_j());
      row[2] = reference_.read(3);
      hints_(stored_.emplace_back(reference_.stored()), row + pin_words);
    }
  }

  bool confirms() { return batch.confirms(snapshots_, stored_.front()); }

  void expect_same_states() {
    for (unsigned lane = 0; lane <= snapshots_.last(); ++lane) ASSERT_EQ(batch.stored(lane), stored_[lane]) << lane;
  }

  /// Of single cycles, each on a simulator that was last somewhere else.
  void expect_same_energies() {
    for (int count = 0; count < 20; ++count) {
      const unsigned lane = 1 + random_() % snapshots_.last();
      drive(jumping_, lane - 1);
      jumping_.restore(stored_[lane - 1]);
      drive(jumping_, lane);
      ASSERT_EQ(jumping_.timed_cycle().total_j(), energies_j_[lane]) << lane;
    }
  }

 private:
  void drive(gate::Simulator& simulator, unsigned lane) const {
    for (const std::size_t port : {1, 2}) simulator.drive(port, snapshots_.row(lane)[port - 1]);
  }

  gate::TimedNetlist timed_netlist_;
  Hints hints_;
  gate::Simulator reference_{timed_netlist_, {}}, jumping_{timed_netlist_, {}};
  gate::Snapshots snapshots_{pin_words + hint_words};
  std::vector<gate::StoredBits> stored_;
  std::vector<double> energies_j_;
  std::mt19937_64 random_;

 public:
  gate::BatchSimulator batch;
  std::uint64_t* last_row = nullptr;
};

/// Each bit somewhere, and half of them inverted.
void true_hints(const gate::StoredBits& stored, std::uint64_t* words) {
  for (std::size_t index = 0; index < stored.size(); ++index) {
    const std::size_t place = index * 37 % (64 * BatchRig::hint_words);
    words[place / 64] |= std::uint64_t{stored[index] != (index % 2 == 0)} << place % 64;
  }
}

TEST(Batches, ReachTheStatesOfTimedCyclesWhateverTheHints) {
  const gate::Library library({osu018});
  std::mt19937_64 random;
  const BatchRig::Hints none = [](const gate::StoredBits&, std::uint64_t*) {};
  const BatchRig::Hints faulty = [&](const gate::StoredBits& stored, std::uint64_t* words) {
    true_hints(stored, words);
    if (random() % 16 == 0) words[random() % BatchRig::hint_words] ^= random();
  };
  for (int netlist = 0; netlist < 4; ++netlist) {
    for (const BatchRig::Hints& hints : {BatchRig::Hints(true_hints), none, faulty}) {
      SCOPED_TRACE(netlist);
      BatchRig rig(random_netlist(library, random), hints);
      for (const unsigned cycles : {1U, 64U, Lanes::count - 1}) {
        rig.record(cycles);
        ASSERT_TRUE(rig.confirms());
        rig.expect_same_states();
        rig.expect_same_energies();
      }
      rig.record(40, 20);
      EXPECT_FALSE(rig.confirms());
      rig.expect_same_energies();
    }
  }
}

TEST(Batches, NoticeOneWrongBitOfAnOutput) {
  const gate::Library library({osu018});
  std::mt19937_64 random;
  BatchRig rig(random_netlist(library, random), true_hints);
  for (const unsigned cycles : {1U, 63U, 64U, Lanes::count - 1}) {
    rig.record(cycles);
    rig.last_row[2] ^= std::uint64_t{1} << cycles % 64;
    EXPECT_FALSE(rig.confirms());
    rig.record(cycles);
    EXPECT_TRUE(rig.confirms());
  }
}

/// A token that goes round five flip-flops, a step for each 1 on an input. Each cycle needs the one before.
gate::Netlist token_ring(const gate::Library& library) {
  Sketch sketch(library);
  std::vector<Net> ring{sketch.add("DFFSR", {sketch.clock, 0, gate::always_high, sketch.reset})};
  while (ring.size() < 5) ring.push_back(sketch.add("DFFSR", {sketch.clock, 0, sketch.reset, gate::always_high}));
  for (std::size_t place = 0; place < ring.size(); ++place) {
    const Net inverse = sketch.add("MUX2X1", {ring[(place + 1) % ring.size()], ring[place], sketch.inputs().front()});
    sketch.feed(ring[place], sketch.add("INVX1", {inverse}));
  }
  return std::move(sketch.netlist);
}

TEST(Batches, LearnToTakeOnePassEach) {
  const gate::Library library({osu018});
  const BatchRig::Hints state_number = [](const gate::StoredBits& stored, std::uint64_t* words) {
    words[3] = (std::find(stored.begin(), stored.end(), true) - stored.begin()) << 16;
  };
  for (const BatchRig::Hints& hints : {BatchRig::Hints(true_hints), state_number}) {
    BatchRig rig(token_ring(library), hints);
    for (int count = 0; count < 4; ++count) {
      const std::uint64_t before = rig.batch.passes();
      rig.record(Lanes::count - 1);
      ASSERT_TRUE(rig.confirms());
      EXPECT_TRUE(count == 0 || rig.batch.passes() == before + 1) << count;
    }
  }
}

TEST(Batches, AreMostlyDeclinedWhereGuessingFails) {
  const gate::Library library({osu018});
  BatchRig rig(token_ring(library), [](const gate::StoredBits&, std::uint64_t*) {});
  int confirmed = 0;
  for (int count = 0; count < 50; ++count) {
    rig.record(Lanes::count - 1);
    confirmed += rig.confirms() ? 1 : 0;
  }
  EXPECT_GT(confirmed, 1);
  EXPECT_LT(confirmed, 15);
}

TEST(Batches, AreNotForNetlistsWhoseStateDependsOnDelays) {
  const gate::Library library({osu018});
  const auto fits = [&](const std::function<Net(Sketch&, Net, Net)>& draw) {
    Sketch sketch(library);
    sketch.output(draw(sketch, sketch.inputs()[0], sketch.inputs()[1]));
    return gate::cycle_logic_of(gate::TimedNetlist(std::move(sketch.netlist), 1.8)).has_value();
  };
  const auto gated_by = [&](const char* opener) {
    return fits([&](Sketch& s, Net a, Net b) {
      const Net enable = opener == nullptr ? a : s.add("LATCH", {s.add(opener, {s.clock}), a});
      return s.add("DFFPOSX1", {s.add("AND2X1", {s.clock, enable}), b});
    });
  };
  EXPECT_TRUE(gated_by("INVX1"));
  EXPECT_FALSE(gated_by("BUFX2")) << "the latch is open while the gate is";
  EXPECT_FALSE(gated_by(nullptr)) << "no latch";
  EXPECT_FALSE(fits([](Sketch& s, Net a, Net b) {
    return s.add("DFFSR", {s.clock, a, s.add("XOR2X1", {a, b}), gate::always_high});
  })) << "a clear from logic";
  EXPECT_FALSE(fits([](Sketch& s, Net, Net) { return s.add("DFFPOSX1", {s.clock, s.clock}); })) << "the clock as data";
  EXPECT_FALSE(fits([](Sketch& s, Net a, Net) {
    const Net q = s.add("LATCH", {s.clock, 0});
    s.feed(q, s.add("OR2X1", {q, a}));
    return q;
  })) << "a latch that feeds itself";
}

}  // namespace
}  // namespace eccvp::test
