#pragma once

#include <random>

#include "eccvp/models/cpu/mcs51/core.hpp"
#include "eccvp/models/cpu/mcs51/timing.hpp"

#include "support/core_rig.hpp"

namespace eccvp::mcs51 {

inline test::CoreSystem system_of(const engine::TimingTable& timings = intel_timing(), Extensions extensions = {},
                                  std::size_t iram_bytes = 256) {
  return {[=](Board& board) { return std::make_unique<Core>("cpu", board, timings, extensions); },
          {{"rom", code_space, 0, 0x10000, false, 1},
           {"ram", iram_space, 0, iram_bytes, true, 1},
           {"xram", xram_space, 0, 0x10000, true, 1}}};
}

inline test::CoreSystem cc1010_system() { return system_of(four_clock_timing(), {true, true}); }

/// An 8051 out of reset, with a program at address 0.
class Mcs51Rig : public test::CoreRig {
 public:
  explicit Mcs51Rig(const std::vector<std::uint32_t>& program = {}, const test::CoreSystem& system = system_of())
      : CoreRig(system) {
    load(0, program);
    core().reset();
  }

  std::uint32_t sfr(Sfr address) { return read(sfr_space, address); }
};

/// The SFRs that no simulator attaches a device to.
inline constexpr std::array<Sfr, 8> quiet_sfrs{ACC, B, DPL, DPH, SP, P1, P2, PSW};

inline void randomise(test::CoreRig& rig, std::mt19937_64& random) {
  constexpr std::array<std::uint8_t, 6> edges{0x00, 0x0F, 0x7F, 0x80, 0x9A, 0xFF};
  for (const Sfr address : quiet_sfrs) {
    rig.write(sfr_space, address, random() % 3 == 0 ? edges[random() % edges.size()] : random() % 256);
  }
}

}  // namespace eccvp::mcs51
