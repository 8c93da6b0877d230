#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "eccvp/platforms/cost/pricing.hpp"
#include "eccvp/platforms/cost/supply_verdict.hpp"
#include "eccvp/platforms/execute/execution.hpp"
#include "eccvp/platforms/run/sampled_job.hpp"

namespace eccvp {

class EnergyMeter;

/// Gathers what a supply is judged on, beyond a run's record: the run's power trace, or the records of the period's
/// other operations.
class SupplyStudy {
 public:
  /// Builds a platform for each operation with a workload of its own, so it must come before elaboration.
  /// The configuration is as it was given, with its samples.
  SupplyStudy(const Configuration& configuration, Execution& execution, const Pricing& pricing,
              const Sampling& sampling);
  ~SupplyStudy();

  void load();

  /// Runs a battery's other operations. If a successful run is itself one, its record gets the chip that they share.
  void complete(RunRecord& record);

  /// Then adds the verdict to that run's result. Throws InputError for a period that is too short.
  void judge(Result& result);

 private:
  struct Other : Execution {
    Other(SampledJob sampled, const Registry& types) : Execution(sampled.worst(), types), job(std::move(sampled)) {}
    SampledJob job;
  };

  Execution& execution_of(std::size_t operation) { return others_[operation] ? *others_[operation] : execution_; }
  void sample();

  Supply supply_;
  Execution& execution_;
  const Pricing& pricing_;
  std::vector<std::unique_ptr<Other>> others_;  // by operation; null for the execution's own job
  std::vector<OperationRun> runs_;              // by operation, up to the first that failed
  std::unique_ptr<EnergyMeter> meter_;          // of a harvester
  Cycles cycles_ = 0;                           // so far, with `what_if`
  PowerTrace trace_;
};

}  // namespace eccvp
