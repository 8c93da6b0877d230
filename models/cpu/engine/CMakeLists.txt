include(CMakeDependentOption)
cmake_dependent_option(ECCVP_NATIVE "Translate hot code to the host's instructions" ON
                       "CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64" OFF)
if(ECCVP_NATIVE)
  find_path(ECCVP_XBYAK_DIR xbyak/xbyak.h REQUIRED)
  set(backend native/register_allocator.cpp native/x86_64.cpp)
else()
  set(backend native/no_backend.cpp)
endif()

eccvp_library(engine
  SOURCES address_space.cpp block.cpp block_builder.cpp block_cache.cpp call_tracker.cpp call_tracker_regions.cpp
          call_tracker_tasks.cpp code_reader.cpp context_tree.cpp code_watch.cpp custom_units.cpp
          decoder.cpp engine.cpp engine_control.cpp engine_native.cpp processor_base.cpp semihosting.cpp
          stack_writes.cpp stacks.cpp timing.cpp
          native/buffer_replay.cpp native/cache_replay.cpp native/graph.cpp native/graph_builder.cpp
          native/graph_builder_devices.cpp native/graph_builder_flow.cpp native/graph_builder_memory.cpp
          native/line_replay.cpp native/scheduler.cpp native/tallies.cpp native/trace_recorder.cpp
          native/translator.cpp ${backend}
          taint/paths.cpp taint/shadow_space.cpp taint/term.cpp taint/tracker.cpp
  USES eccvp::common Boost::headers)
if(ECCVP_NATIVE)
  target_include_directories(eccvp_engine SYSTEM PRIVATE ${ECCVP_XBYAK_DIR})
endif()
