eccvp_test(cpu SOURCES cpu_test.cpp USES eccvp::avr eccvp::mem)
