#pragma once

#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "eccvp/models/stimulus/core_rig.hpp"
#include "eccvp/models/stimulus/random_code.hpp"
#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::stimulus {

/// A kind of random program for a core and its RTL.
struct RandomPrograms {
  std::vector<CoreSystem::Memory> memories;

  /// RTL cannot be set from outside. So this writes vectors, handlers and a prologue, which sets registers and modes,
  /// over memories whose writable ones hold random bytes. It returns where the prologue leads, for the random code.
  std::function<Address(CoreRig&, std::mt19937_64&)> prepare;

  unsigned first_line = 0;
  unsigned lines = 0;          ///< Of interrupts.
  unsigned lines_at_once = 6;  ///< On which a program has requests.
  Cycles longest_request_gap = 400;
  RandomCode::Filter filter = {};
  std::size_t program_bytes = 512;
  Cycles cycles = 2000;  ///< The most that a program runs, after its prologue.
  std::map<std::string, ParameterValue> settings = {};
};

/// The kinds that together exercise all of a processor, the most ordinary first.
/// Throws std::invalid_argument for an architecture that has none.
std::vector<RandomPrograms> random_programs(const ComponentType& processor);

// Each has a file of its own. `is_extended` says that the core has an instruction-set extension.
std::vector<RandomPrograms> armv6m_programs(bool is_extended);
std::vector<RandomPrograms> avr_programs(bool is_extended);
std::vector<RandomPrograms> mcs51_programs();
std::vector<RandomPrograms> msp430_programs();
std::vector<RandomPrograms> neptun_programs();
std::vector<RandomPrograms> rv32_programs();

}  // namespace eccvp::stimulus
