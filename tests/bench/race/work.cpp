#include "bench/race/work.h"

#include "core/base/random.h"

namespace roomtone::test {

Work::Work(std::size_t voice_count, std::size_t stream_channels, bool is_binaural)
    : streamed(stream_channels), binaural(is_binaural) {
    Random random(1, "race");
    for (std::size_t i = 0; i < voice_count; ++i) {
        voices.push_back({i % clips,
                          {random.between(-40, 40), random.between(-40, 40), random.between(0, 6)},
                          random.between(0.8, 1.25),
                          random.between(1'000, 12'000)});
    }
}

Vec3 Work::position_at(double time) {
    return {10 * std::cos(time / 3), 10 * std::sin(time / 3), 1.7};
}

Vec3 Work::forward_at(double time) {
    return {-std::sin(time / 3), std::cos(time / 3), 0};
}

}  // namespace roomtone::test
