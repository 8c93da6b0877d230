eccvp_python_test(sdk sdk)
