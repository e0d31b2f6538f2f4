roomtone_module(wire USES model proto)
