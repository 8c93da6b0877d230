eccvp_test(rtl_cosim
  SOURCES command_test.cpp end_of_code_test.cpp equivalence_test.cpp
  USES test_lock_step
  NEEDS rtl_msp430 rtl_hw-multiplier rtl_msp430-slip firmware_msp430
        rtl_atmega128 rtl_cc1010 rtl_cortex-m0plus rtl_neptun rtl_rv32imc)
eccvp_python_test(rtl_cosim measuring parts sdk)
