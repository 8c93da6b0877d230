eccvp_test(profile SOURCES profile_test.cpp USES eccvp::profile)
