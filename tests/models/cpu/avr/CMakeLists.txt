eccvp_test(avr
  SOURCES extension_test.cpp instruction_test.cpp interrupt_test.cpp simavr_test.cpp
  USES eccvp::avr test_cores Simavr)
