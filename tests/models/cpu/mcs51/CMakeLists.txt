eccvp_test(mcs51
  SOURCES instruction_test.cpp interrupt_test.cpp s51_test.cpp
  USES eccvp::mcs51 test_cores test_program)
