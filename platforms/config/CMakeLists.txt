eccvp_library(config
  SOURCES data_directory.cpp files.cpp json_parser.cpp json_value.cpp names.cpp quantity.cpp
  USES nlohmann_json::nlohmann_json
  PRECOMPILED json)
