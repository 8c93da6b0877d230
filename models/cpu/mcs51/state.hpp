#pragma once

#include <array>
#include <cstdint>

#include "eccvp/models/common/architecture.hpp"

namespace eccvp::mcs51 {

enum SpaceId : std::uint8_t { code_space, iram_space, xram_space, sfr_space };

/// The bits of PSW that instructions compute.
enum Flag : std::uint8_t { OV = 2, AC = 6, CY = 7 };

/// The special function registers inside the core.
enum Sfr : std::uint8_t {
  P0 = 0x80,
  SP = 0x81,
  DPL = 0x82,
  DPH = 0x83,
  DPL1 = 0x84,  ///< CC1010
  DPH1 = 0x85,  ///< CC1010
  DPS = 0x86,   ///< CC1010
  PCON = 0x87,
  CKCON = 0x8E,  ///< CC1010
  P1 = 0x90,
  MPAGE = 0x92,  ///< CC1010
  P2 = 0xA0,
  IE = 0xA8,
  P3 = 0xB0,
  IP = 0xB8,
  PSW = 0xD0,
  EXCON = 0xD5,  ///< With the extended-carry MULACC
  ACC = 0xE0,
  B = 0xF0,
};

inline constexpr std::uint8_t first_sfr = 0x80;
inline constexpr std::uint8_t bank_bits = 0x18;  ///< RS1 and RS0 in PSW, which are also the bank's address.

/// What changes how code decodes.
inline constexpr std::uint16_t stretch_mode = 0x07;  ///< The machine cycles by which a MOVX is stretched.
inline constexpr std::uint16_t mulacc_mode = 0x08;

struct State {
  std::array<std::uint8_t, 256> sfr{};  ///< By address. The bits of PSW that are in `flags`, and P, stay 0 here.
  std::array<bool, 8> flags{};
  Sfr page_register = P2;       ///< Supplies the high byte of the address for MOVX @Ri.
  std::uint8_t exc = 0;         ///< MULACC's extended carry.
  std::uint8_t in_service = 0;  ///< Bit n is set while a handler of priority n runs.
};

const Architecture& architecture();

}  // namespace eccvp::mcs51
