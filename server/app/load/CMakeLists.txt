roomtone_module(load USES config media wire engine)
