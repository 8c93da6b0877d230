eccvp_test(router SOURCES router_test.cpp USES eccvp::bus eccvp::mem test_initiator)
