eccvp_library(msp430 SOURCES addressing.cpp core.cpp instruction_set.cpp timing.cpp types.cpp USES eccvp::cpu)
