roomtone_module(dsp USES base LIBRARIES hwy::hwy)
# The kernels keep vectors in arrays, which SVE's sizeless types forbid. Arm uses NEON.
target_compile_definitions(roomtone_dsp PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # This turns off Highway's choice at run time. With it on, version 1.0.3 takes NEON to include AES, which a
    # Raspberry Pi 3 or 4 lacks, and GCC cannot inline a vector's constructor into an array's.
    target_compile_definitions(roomtone_dsp PUBLIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()
