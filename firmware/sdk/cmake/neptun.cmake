# Neptun, which has no compiler. neptun-as takes one source, and finds the start-up code, runtime.s, by itself.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR neptun)
find_program(ECCVP_NEPTUN_AS neptun-as HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../../bin REQUIRED)

# eccvp_firmware(<name> <source> [<included file>...])
function(eccvp_firmware name source)
  set(image ${CMAKE_CURRENT_BINARY_DIR}/${name}.elf)
  add_custom_command(OUTPUT ${image} COMMAND ${ECCVP_NEPTUN_AS} ${source} -o ${image} DEPENDS ${source} ${ARGN}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${image})
endfunction()
