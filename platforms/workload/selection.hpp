#pragma once

#include "eccvp/platforms/config/json_value.hpp"
#include "eccvp/platforms/workload/manifest.hpp"

namespace eccvp {

/// The platform's most preferred image that has all the `wanted` keys; with the method left open, a constant-time one
/// if there is any. Throws InputError, at the key of `configuration` that rules out the last image, saying what would
/// do.
ManifestEntry choose_image(const Manifest& manifest, const PlatformTraits& platform, const WorkloadKeys& wanted,
                           const JsonValue& configuration);

}  // namespace eccvp
