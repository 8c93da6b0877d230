eccvp_test(config SOURCES configuration_test.cpp json_test.cpp USES eccvp::config test_scratch)
