roomtone_module(sense USES model)
