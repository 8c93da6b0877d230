#pragma once

#include <cstdint>

#include <tlm>

#include "eccvp/models/common/bus_agent.hpp"

/// The link between a DMA unit and the coprocessor that it serves. It takes no time of its own.
namespace eccvp::operand_link {

/// Each byte that streams to or from this address shifts the coprocessor's I/O register by one.
inline constexpr std::uint64_t data = 0;

/// Reads as the number of bytes in an operand.
inline constexpr std::uint64_t length = 1;

/// The busy wire. It comes with the read of `length` that begins each transfer, and may be ignored.
struct Mover : tlm::tlm_extension<Mover> {
  explicit Mover(BusAgent& mover) : agent(&mover) {}

  BusAgent* agent;

  tlm::tlm_extension_base* clone() const override { return new Mover(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override { agent = static_cast<const Mover&>(other).agent; }
};

}  // namespace eccvp::operand_link
