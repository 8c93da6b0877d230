eccvp_library(run
  SOURCES costs.cpp landmarks.cpp poll_detector.cpp probes.cpp simulation.cpp stack_check.cpp traits.cpp verdict.cpp
  USES eccvp::builder eccvp::profile eccvp::workload
  PRECOMPILED systemc)
