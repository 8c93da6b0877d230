add_subdirectory(reference)

eccvp_library(workload SOURCES manifest.cpp selection.cpp workload.cpp USES eccvp::config eccvp::reference)
