eccvp_test(energy SOURCES technology_test.cpp umc130_test.cpp USES eccvp::energy test_scratch)
