eccvp_library(common
  SOURCES architecture.cpp board.cpp clocks.cpp flash_lines.cpp interrupts.cpp ledger.cpp parameters.cpp
          register_bank.cpp shadow.cpp timeline.cpp)
