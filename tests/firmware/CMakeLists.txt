find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

function(eccvp_firmware_test name)
  add_test(NAME firmware_${name} COMMAND Python3::Interpreter -B -m unittest tests/firmware/${name}_test.py
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(firmware_${name} PROPERTIES LABELS firmware ENVIRONMENT ECCVP_BUILD=${PROJECT_BINARY_DIR})
endfunction()

eccvp_firmware_test(generators)
if(ECCVP_FIRMWARE AND TARGET eccvp)
  eccvp_firmware_test(avr_macros)
  eccvp_firmware_test(field)
  eccvp_firmware_test(hybrid)
  eccvp_firmware_test(integer)
  eccvp_firmware_test(own_curve)
  eccvp_firmware_test(point)
  eccvp_firmware_test(protocol)
endif()
