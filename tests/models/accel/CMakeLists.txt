find_package(OpenSSL REQUIRED)

eccvp_test(ecau SOURCES ecau_test.cpp USES eccvp::accel eccvp::bus eccvp::mem rapidcheck OpenSSL::Crypto)
