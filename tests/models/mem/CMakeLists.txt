eccvp_test(mem SOURCES memory_test.cpp USES eccvp::mem test_initiator)
