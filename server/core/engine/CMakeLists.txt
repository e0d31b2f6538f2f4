roomtone_module(engine USES resolve render)
