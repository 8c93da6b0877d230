#pragma once

#include "eccvp/platforms/workload/reference/job.hpp"

namespace eccvp::reference {

/// Every operation, in the manual's order.
const Operations& operations();

/// Throws InputError, with the nearest name, if there is no such operation.
const Operation& read_operation(const JsonValue& name);

}  // namespace eccvp::reference
