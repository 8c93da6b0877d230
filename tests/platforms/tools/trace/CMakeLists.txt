eccvp_python_test(tools trace)
