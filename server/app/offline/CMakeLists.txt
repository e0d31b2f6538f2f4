roomtone_module(offline USES control)
