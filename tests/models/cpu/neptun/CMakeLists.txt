eccvp_test(neptun SOURCES instruction_test.cpp USES eccvp::assembler test_cores)
