eccvp_library(report
  SOURCES output_file.cpp progress_line.cpp result_json.cpp table.cpp terminal_report.cpp units.cpp
  USES eccvp::profile eccvp::workload nlohmann_json::nlohmann_json
  PRECOMPILED json)
