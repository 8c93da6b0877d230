#pragma once

#include <vector>

#include "eccvp/platforms/cli/command.hpp"
#include "eccvp/platforms/config/configuration.hpp"

namespace eccvp {

/// The flags of every command that takes a CONFIG, followed by the command's `own`.
std::vector<Flag> configuration_flags(const std::vector<Flag>& own = {});

/// The configuration that the first operand names, with those flags applied in the order given.
Configuration configuration_of(const Arguments& arguments);

}  // namespace eccvp
