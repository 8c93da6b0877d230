#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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

/// What a toolchain recorded of the part that it built a program for. Any of it may be missing.
struct BuildTarget {
  std::uint32_t flags = 0;                   ///< The ELF header's.
  std::map<std::string, std::string> notes;  ///< The bytes of ELF notes, by their owner.
  /// The build attributes that are numbers, by vendor and tag.
  std::map<std::pair<std::string, unsigned>, std::uint64_t> attributes;
  /// Those that are texts.
  std::map<std::pair<std::string, unsigned>, std::string> texts;

  /// 0 for one that is missing, as the ABIs define it.
  std::uint64_t attribute(const std::string& vendor, unsigned tag) const;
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

  /// How its debuggers want `Processor::registers()` and the PC.
  struct Debugger {
    /// A part of GDB's target description, which runs from that register to the next feature's.
    struct Feature {
      std::string name;
      std::size_t first_register;
    };

    std::size_t pc_number;  ///< Any beyond the registers makes it the last.
    unsigned pc_bytes;
    std::vector<Feature> features;  ///< None where debuggers know the layout by heart.
  };
  Debugger debugger = {SIZE_MAX, 2, {{"org.eccvp.core", 0}}};

  /// Names the part that a program was built for, if this processor cannot stand in for it; else it returns nothing.
  std::string (*other_part)(const BuildTarget& target) = nullptr;

  std::string vector_table_parameter = {};  ///< The processor's parameter that moves its reset vector, if any does.
  std::string stack_register = "sp";        ///< As `Processor::registers()` names it.

  /// The extensions that a program was built for, beyond those of every such processor, as features are named.
  std::vector<std::string> (*features_used)(const BuildTarget& target) = nullptr;

  /// From the low six bits of its first byte, whether an instruction that begins in the middle of a fetched word
  /// reaches into the next. Only a processor whose jumps to such an instruction take longer has it.
  bool (*straddles)(std::uint8_t first_byte) = nullptr;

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
