eccvp_library(run
  SOURCES costs.cpp probes.cpp simulation.cpp traits.cpp verdict.cpp
  USES eccvp::builder eccvp::profile eccvp::workload
  PRECOMPILED systemc)
