eccvp_python_test(tools debug)
