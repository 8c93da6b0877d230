eccvp_library(energy SOURCES figure.cpp formula.cpp price_list.cpp technology.cpp USES eccvp::config)
