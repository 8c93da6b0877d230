eccvp_library(trace
  SOURCES callgrind.cpp instruction_trace.cpp power_meter.cpp source_lines.cpp vcd_writer.cpp waveforms.cpp
  USES eccvp::report eccvp::run PkgConfig::Dwarf
  PRECOMPILED systemc)
