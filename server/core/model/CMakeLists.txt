roomtone_module(model USES base)
