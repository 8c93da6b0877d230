eccvp_library(netlist
  SOURCES behaviour.cpp timed_netlist.cpp critical_path.cpp export.cpp netlist.cpp simulator.cpp simulator_tables.cpp
          batch_simulator.cpp cycle_logic.cpp guesser.cpp hazards.cpp lane_logic.cpp snapshots.cpp
  USES eccvp::liberty)
