#pragma once

#include <optional>
#include <vector>

#include "eccvp/models/common/context_changes.hpp"
#include "eccvp/platforms/builder/platform.hpp"

namespace eccvp {

/// Counts each context's cycles under the frequency that the firmware had chosen for them, as `chip_events::clock`.
/// It looks at the ledger only when the frequency changes.
class ClockLog {
 public:
  explicit ClockLog(Platform& platform);

  /// Brings those counts up to the processor's time.
  void settle();

 private:
  Platform& platform_;
  Alarm change_;  ///< A choice is made within an instruction, where the ledger cannot be settled.
  std::optional<double> hertz_;
  Counter counter_;                         ///< Of that frequency.
  std::optional<ContextChanges> contexts_;  ///< Once there has been a choice.
  std::vector<Cycles> logged_;              ///< By context.
};

}  // namespace eccvp
