roomtone_module(load USES config media engine)
