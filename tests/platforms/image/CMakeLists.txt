eccvp_test(image SOURCES elf_test.cpp hex_test.cpp symbol_table_test.cpp USES eccvp::image test_program)
