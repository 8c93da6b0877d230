eccvp_library(gate_power
  SOURCES energy_tally.cpp follower.cpp gate_report.cpp gate_run.cpp memory_prices.cpp probe.cpp sampling.cpp
          workers.cpp
  USES eccvp::synthesis eccvp::run Threads::Threads
  PRECOMPILED json)
