eccvp_library(signoff
  SOURCES assertions.cpp core_runs.cpp device_runs.cpp equivalence.cpp lint.cpp mutants.cpp netlist_watch.cpp
          random_pins.cpp signoff.cpp tool_inputs.cpp unreset_storage.cpp verilated_block.cpp
  USES eccvp::cosim eccvp::gate_power eccvp::stimulus eccvp::synthesis
  PRECOMPILED json)
