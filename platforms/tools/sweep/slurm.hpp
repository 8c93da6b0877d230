#pragma once

#include <filesystem>
#include <vector>

#include "eccvp/platforms/tools/sweep/batch.hpp"

namespace eccvp {

/// Runs a batch as a Slurm job array, and gathers it from the cache, which the cluster's nodes must share.
///
/// Task I of N runs `command --share I/N`, which is to run every Nth point. N stays within the cluster's array limit.
/// The tasks' script and logs go to `directory`. Throws InputError if Slurm is missing or refuses the job.
std::vector<Outcome> run_on_slurm(const Batch& batch, const Names& command, const std::filesystem::path& directory);

}  // namespace eccvp
