eccvp_library(mem SOURCES memory.cpp USES eccvp::tlm PRECOMPILED systemc)
