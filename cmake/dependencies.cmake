# The libraries that the product links. find_package(eccvp) reads this file too, so what only the build or the tests
# use is found where it is used.

find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)
pkg_check_modules(Gmp REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(Elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(Dwarf REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET hogweed nettle)
find_package(Boost 1.74 CONFIG REQUIRED)
# Only the command line and the tools that start other programs link these. A shared library would slow start-up.
function(eccvp_find_static_boost)
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.74 CONFIG ${ARGN} COMPONENTS filesystem program_options)
endfunction()
if(PROJECT_NAME STREQUAL eccvp)
  eccvp_find_static_boost(REQUIRED)
else()
  eccvp_find_static_boost(QUIET)
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# libiberty, which demangles names, describes itself to neither tool.
find_library(Iberty_LIBRARY iberty REQUIRED)
if(NOT TARGET Iberty::Iberty)
  add_library(Iberty::Iberty STATIC IMPORTED)
  set_target_properties(Iberty::Iberty PROPERTIES IMPORTED_LOCATION ${Iberty_LIBRARY})
endif()
