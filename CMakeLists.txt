cmake_minimum_required(VERSION 3.25)
project(eccvp VERSION 0.1.0 DESCRIPTION "What public-key cryptography costs on a tiny processor" LANGUAGES CXX)

option(ECCVP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ECCVP_FIRMWARE "Cross-compile the built-in workloads" ${PROJECT_IS_TOP_LEVEL})
option(ECCVP_WERROR "Treat compiler warnings as errors" ${PROJECT_IS_TOP_LEVEL})

# The build tree has the shape of an installation: the program finds its data in ../share/eccvp.
set(ECCVP_DATA_DIR ${PROJECT_BINARY_DIR}/share/eccvp)
file(MAKE_DIRECTORY ${ECCVP_DATA_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${ECCVP_DATA_DIR}/configs SYMBOLIC)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(models)
add_subdirectory(platforms)
add_subdirectory(firmware/sdk)
if(ECCVP_FIRMWARE)
  add_subdirectory(firmware)
endif()
if(ECCVP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
