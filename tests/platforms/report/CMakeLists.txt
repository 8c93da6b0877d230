eccvp_test(report SOURCES report_test.cpp USES eccvp::report test_scratch)
