#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "eccvp/models/rtl/block.hpp"
#include "eccvp/platforms/tools/gate/netlist/simulator.hpp"

namespace eccvp::gate {

/// Carries a Verilated block's pins, as a row of words, to the netlist that was made from it. Pins that only the
/// simulation has are left out. Only `sample()` looks at the block, so the rest serves any thread.
class Probe {
 public:
  /// Throws InputError if the block lacks one of the netlist's ports.
  Probe(const rtl::Block& block, const Netlist& netlist);

  /// Of a row, in words.
  std::size_t width() const { return slices_.size(); }
  /// Where each of the netlist's ports starts in a row.
  const std::vector<std::size_t>& port_words() const { return port_words_; }

  void sample(std::uint64_t* row) const;
  void drive(Simulator& simulator, const std::uint64_t* row) const;
  /// The first output on which the two differ, for a message; empty if there is none.
  std::string difference(const Simulator& simulator, const std::uint64_t* row) const;

 private:
  /// Up to 64 bits of a port.
  struct Slice {
    rtl::Pin pin;
    std::size_t port, first_bit;

    std::uint64_t value() const;
  };

  std::vector<Slice> slices_;
  std::vector<std::size_t> port_words_;
};

}  // namespace eccvp::gate
