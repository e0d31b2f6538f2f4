roomtone_module(control USES load intake)
