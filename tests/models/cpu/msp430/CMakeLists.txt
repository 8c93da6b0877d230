eccvp_test(msp430
  SOURCES extension_test.cpp instruction_test.cpp interrupt_test.cpp mspdebug_test.cpp program_test.cpp
  USES eccvp::msp430 test_cores test_eccvp)
target_compile_definitions(test_msp430 PRIVATE ECCVP_MSP430_FIRMWARE="${PROJECT_SOURCE_DIR}/firmware/arch/msp430")
