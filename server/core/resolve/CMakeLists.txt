roomtone_module(resolve USES sense)
