eccvp_library(periph
  SOURCES host_port.cpp placeholders.cpp random_source.cpp
          avr_timer1.cpp avr_usart.cpp count.cpp parts.cpp peripheral.cpp transmitter.cpp
          mcs51_serial.cpp mcs51_timers.cpp msp430_timer_a.cpp msp430_usart.cpp msp430_watchdog.cpp
  USES eccvp::tlm
  PRECOMPILED systemc)
