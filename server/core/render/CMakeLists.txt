roomtone_module(render USES model dsp)
