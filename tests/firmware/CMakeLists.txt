eccvp_python_test(firmware generators)
if(ECCVP_FIRMWARE)
  eccvp_python_test(firmware avr_macros field hybrid integer own_curve point protocol)
endif()
