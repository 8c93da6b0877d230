# What the toolchain files share. Each names its compiler, and sets:
#   ECCVP_RUNTIME          the sources that every program needs
#   ECCVP_HEADERS          folders, where the compiler brings no C library
#   ECCVP_LINK_OPTIONS
#   ECCVP_SUFFIX           of a program's file

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH ECCVP_SDK)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(ECCVP_SUFFIX .elf)

# eccvp_firmware(<name> <source>...): a program for `eccvp run --firmware`, with a console and <eccvp.h>.
macro(eccvp_firmware name)
  if(ECCVP_RUNTIME MATCHES "\\.S")
    enable_language(ASM)
  endif()
  add_executable(${name} ${ARGN} ${ECCVP_RUNTIME})
  target_include_directories(${name} PRIVATE ${ECCVP_SDK}/include ${ECCVP_HEADERS})
  target_link_options(${name} PRIVATE ${ECCVP_LINK_OPTIONS})
  set_target_properties(${name} PROPERTIES SUFFIX ${ECCVP_SUFFIX})
endmacro()
