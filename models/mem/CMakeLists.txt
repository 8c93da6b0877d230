eccvp_library(mem SOURCES flash.cpp memory.cpp USES eccvp::tlm PRECOMPILED systemc)
