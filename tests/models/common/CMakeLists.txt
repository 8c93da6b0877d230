eccvp_test(common SOURCES register_bank_test.cpp timeline_test.cpp USES eccvp::common)
