eccvp_library(accel SOURCES hw_multiplier.cpp USES eccvp::tlm PRECOMPILED systemc)
