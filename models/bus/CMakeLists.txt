eccvp_library(bus SOURCES router.cpp USES eccvp::tlm PRECOMPILED systemc)
