add_library(test_main OBJECT main.cpp)
eccvp_test_settings(test_main)

eccvp_test_library(test_scratch SOURCES scratch.cpp)
eccvp_test_library(test_program SOURCES program.cpp USES test_scratch)
