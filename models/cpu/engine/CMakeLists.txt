eccvp_library(engine
  SOURCES address_space.cpp block.cpp block_builder.cpp block_cache.cpp call_tracker.cpp decoder.cpp engine.cpp
          engine_control.cpp timing.cpp
  USES eccvp::common Boost::headers)
