#pragma once

#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace eccvp::test {

using Words = std::vector<std::string>;

/// What a program that has ended left behind.
struct Ended {
  int status = 0;  ///< as a shell gives it: 128 + N after signal N
  std::string out;
  std::string err;
};

/// Runs a program, found on the PATH, to its end. No shell is involved.
Ended execute(const Words& command);

/// Writes the C or assembly `source` to `name`, builds it as a user would for a stock ATmega128, and returns the ELF.
std::string compile_avr(const Scratch& scratch, const std::string& name, const std::string& source,
                        const Words& flags = {});

/// Likewise for a Cortex-M0+, with newlib and its semihosting.
std::string compile_arm(const Scratch& scratch, const std::string& name, const std::string& source,
                        const Words& flags = {});

}  // namespace eccvp::test
