eccvp_library(profile SOURCES profile.cpp USES eccvp::common eccvp::energy eccvp::image)
