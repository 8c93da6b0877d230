eccvp_library(bus SOURCES arbiter.cpp router.cpp USES eccvp::tlm PRECOMPILED systemc)
