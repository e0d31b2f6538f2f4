roomtone_module(dsp USES base LIBRARIES hwy::hwy)
# The kernels keep vectors in arrays, which SVE's sizeless types forbid. Arm uses NEON.
target_compile_definitions(roomtone_dsp PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
