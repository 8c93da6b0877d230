if(ECCVP_FIRMWARE)
  eccvp_python_test(sweep compare report reproduce slurm sweep)
endif()
