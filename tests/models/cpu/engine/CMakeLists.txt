eccvp_test(engine SOURCES calls_test.cpp execution_test.cpp USES eccvp::avr test_cores)
