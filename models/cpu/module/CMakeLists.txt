eccvp_library(cpu SOURCES cpu.cpp USES eccvp::engine eccvp::tlm PRECOMPILED systemc)
