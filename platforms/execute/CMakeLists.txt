# What a run leaves behind is a library of its own, so that pricing and reports need no SystemC.
eccvp_library(record SOURCES ending.cpp finding.cpp run_record.cpp tally.cpp USES eccvp::common eccvp::image eccvp::workload)

eccvp_library(execute
  SOURCES clock_log.cpp crash_check.cpp execution.cpp input_stream.cpp inventory.cpp landmarks.cpp poll_detector.cpp probes.cpp ram_use.cpp
          stack_check.cpp traits.cpp what_if.cpp
          arithmetic_wires.cpp core_wires.cpp first_toggle_counter.cpp target_wires.cpp toggle_counter.cpp
          toggle_sampler.cpp toggle_tally.cpp
  USES eccvp::builder eccvp::record
  PRECOMPILED systemc)

# Each sampled instruction adds a row of terms.
target_compile_options(eccvp_execute PRIVATE -ftree-vectorize)
