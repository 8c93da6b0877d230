#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eccvp/models/common/cycles.hpp"

namespace eccvp {

/// One address space of a processor, which has a TLM socket for each.
struct Space {
  std::string name;
  std::uint64_t size;        ///< In bytes, from address 0.
  unsigned data_bytes;       ///< The widest load or store.
  Address image_offset = 0;  ///< What the toolchain adds to its addresses, to fit all spaces into one ELF file.
};

/// What loaders, builders and tools need to know of an instruction set, so that none of them names one.
struct Architecture {
  std::string name;
  std::uint16_t elf_machine;
  std::vector<Space> spaces;
  std::size_t code_space;    ///< Where instructions are fetched, and where a ROM goes by default.
  std::size_t data_space;    ///< Where the stack is, and where a RAM goes by default.
  std::size_t device_space;  ///< Where a device goes by default.
  unsigned unit_bytes;       ///< Instructions are whole units, and aligned to one.
  unsigned fetch_bytes;      ///< What one fetch moves over the bus.
  unsigned call_bytes;       ///< What a call pushes: 0 where it uses a link register.
  bool stack_grows_up = false;

  /// What it takes to skip a function. A processor that leaves it empty cannot.
  struct Bypass {
    std::vector<std::uint8_t> clear_result;  ///< Code that makes a C function's result 0.
    std::vector<std::uint8_t> leave;         ///< Code that returns from it.
  };
  Bypass bypass = {};

  /// Also takes "code" and "data" on a processor that calls those spaces otherwise, or has only one.
  std::optional<std::size_t> find_space(std::string_view space_name) const;

  struct Location {
    std::size_t space;
    Address address;
  };

  /// Where an address in an ELF file lies; nothing for one outside every space, such as the AVR's fuses.
  std::optional<Location> locate(std::uint64_t image_address) const;
};

}  // namespace eccvp
