eccvp_library(periph SOURCES host_port.cpp random_source.cpp USES eccvp::tlm PRECOMPILED systemc)
