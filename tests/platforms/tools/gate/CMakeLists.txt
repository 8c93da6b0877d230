set(sources batch_test.cpp by_hand_test.cpp liberty_test.cpp peers_test.cpp placement_test.cpp
    sources_test.cpp synthesis_test.cpp)
set(folders ECCVP_GATE_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" ECCVP_OSU018="${PROJECT_BINARY_DIR}/osu018")
set_source_files_properties(${sources} gatepower_test.cpp PROPERTIES COMPILE_DEFINITIONS "${folders}")

eccvp_test(gate SOURCES ${sources} USES eccvp::gate_power test_eccvp)

if(TARGET rtl_all AND TARGET firmware)
  eccvp_test(gatepower SOURCES gatepower_test.cpp USES eccvp::gate_power test_eccvp
             NEEDS firmware_msp430 rtl_msp430 rtl_hw-multiplier)
else()
  eccvp_skipped_tests(gatepower rtl_or_firmware)
endif()
