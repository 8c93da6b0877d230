#pragma once

namespace eccvp {

/// From now on, the first Ctrl-C only sets a flag, so that a command can end with what it has. A second one kills.
void catch_interruption();

bool was_interrupted();

}  // namespace eccvp
