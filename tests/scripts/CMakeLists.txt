find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_test(NAME fit COMMAND Python3::Interpreter -B -m unittest tests/scripts/fit_test.py
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
