eccvp_test(armv6m
  SOURCES arm_rig.cpp exception_test.cpp extension_test.cpp instruction_test.cpp semihosting_test.cpp
          systick_test.cpp unicorn_test.cpp
  USES eccvp::armv6m test_cores test_eccvp PkgConfig::Unicorn)
