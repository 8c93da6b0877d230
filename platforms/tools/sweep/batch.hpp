#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "eccvp/platforms/tools/sweep/result_cache.hpp"

namespace eccvp {

/// What became of one configuration.
struct Outcome {
  enum class Kind : std::uint8_t { missing, stored, refused, crashed };

  Kind kind = Kind::missing;
  std::string text = "not run: the sweep was interrupted";  ///< the key in the cache; otherwise the reason
};

/// Is told how many of how many are done, and returns whether to go on.
using BatchProgress = std::function<bool(std::size_t done, std::size_t total)>;

/// Many configurations, each run in a process of its own: SystemC elaborates only once, and a crash stays one row.
struct Batch {
  /// Runs those that the cache lacks, `jobs` at a time. Without `simulate` it only looks them up.
  std::vector<Outcome> run(bool simulate = true) const;

  /// The stored result or, where there is none, an object with the reason as its "error".
  nlohmann::ordered_json result_of(const Outcome& outcome) const;

  std::size_t size;
  std::function<Layers(std::size_t index)> layers;
  ResultCache cache;
  unsigned jobs;
  BatchProgress progress;
};

}  // namespace eccvp
