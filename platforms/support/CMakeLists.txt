eccvp_library(support
  SOURCES cache.cpp decimal.cpp files.cpp fst.cpp input_files.cpp names.cpp output_file.cpp processes.cpp quantity.cpp
          units.cpp vcd_merger.cpp waveform_file.cpp
  USES PkgConfig::Nettle nlohmann_json::nlohmann_json)

# Apart, so that a program that only simulates links none of Boost. They do little, and compile sooner at -O1.
eccvp_library(flags SOURCES flags.cpp USES eccvp::support Boost::program_options)
eccvp_library(subprocess SOURCES subprocess.cpp USES eccvp::support Boost::filesystem)
set_source_files_properties(flags.cpp subprocess.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O1)

# GTKWave's library for FST comes with Verilator, as source.
if(ECCVP_VERILATOR)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/fst_library.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#define FST_CONFIG_INCLUDE "fst_config.h"
#include <gtkwave/fastlz.c>
#include <gtkwave/fstapi.c>
#include <gtkwave/lz4.c>
]])
  target_sources(eccvp_support PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-w;-O0")
  set_source_files_properties(fst.cpp PROPERTIES COMPILE_DEFINITIONS ECCVP_HAVE_FST)
  target_include_directories(eccvp_support SYSTEM PRIVATE ${ECCVP_VERILATOR_INCLUDE_DIR})
  target_link_libraries(eccvp_support PRIVATE ZLIB::ZLIB)
endif()
