roomtone_module(intake USES wire engine)
