add_subdirectory(reference)

eccvp_test(workload SOURCES workload_test.cpp USES eccvp::workload test_scratch)
