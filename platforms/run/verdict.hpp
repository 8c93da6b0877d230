#pragma once

#include <string>

#include "eccvp/platforms/report/result.hpp"

namespace eccvp {

/// "PC 0x1a4 (fp_mul+0x1c)"
std::string describe_pc(Address pc, const std::string& symbol);

/// Why the way in which a run stopped is a failure; empty for a clean exit or a halt.
std::string stop_failure(const Result& result);

}  // namespace eccvp
