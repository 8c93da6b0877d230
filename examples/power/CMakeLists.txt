cmake_minimum_required(VERSION 3.25)
project(power NONE)

# eccvp_firmware comes with the SDK's toolchain file.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL neptun)
  eccvp_firmware(power power.s)
else()
  enable_language(C)
  eccvp_firmware(power power.c)
endif()
