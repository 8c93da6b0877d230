add_library(test_main OBJECT main.cpp)
eccvp_test_settings(test_main)
