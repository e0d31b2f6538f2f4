#pragma once

#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace roomtone {

/// While one exists, this thread treats denormal numbers as zero. Dying filters and reverb tails
/// are full of them, and they can be a hundred times slower than other numbers.
class FlushDenormals {
public:
    FlushDenormals() noexcept { write(saved_ | flush_bits); }
    ~FlushDenormals() { write(saved_); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
#ifdef __x86_64__
    static constexpr std::uint64_t flush_bits = 0x8040;  // MXCSR: flush to zero, denormals are zero.
    static std::uint64_t read() noexcept { return _mm_getcsr(); }
    static void write(std::uint64_t bits) noexcept { _mm_setcsr(static_cast<unsigned>(bits)); }
#elifdef __aarch64__
    static constexpr std::uint64_t flush_bits = 0x100'0000;  // FPCR.FZ
    static std::uint64_t read() noexcept {
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void write(std::uint64_t bits) noexcept { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#else
#error "Roomtone runs on x86-64 and AArch64"
#endif

    std::uint64_t saved_ = read();
};

}  // namespace roomtone
