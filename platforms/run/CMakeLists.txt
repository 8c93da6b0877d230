eccvp_library(run SOURCES energy_meter.cpp sampled_job.cpp simulation.cpp supply_study.cpp toggle_meter.cpp
              USES eccvp::cost eccvp::execute)
# It subtracts whole rows of counters in each window.
set_source_files_properties(energy_meter.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
