#include "app/tune/stereo_mix.h"

#include <doctest/doctest.h>

#include "core/dsp/feed_settings.h"

namespace roomtone::test {
namespace {

/// Left and right in hundredths, for each speaker alone.
std::vector<int> shares(const Layout& layout) {
    std::vector<float> frames(layout.speakers * layout.speakers);
    for (std::size_t i = 0; i < layout.speakers; ++i) {
        frames[i * layout.speakers + i] = 100.0F / INT16_MAX;
    }
    const std::vector<std::int16_t> stereo = in_stereo(frames, layout);
    return {stereo.begin(), stereo.end()};
}

TEST_CASE("a listener in the panel hears every speaker, on its own side") {
    CHECK(shares(mono_layout) == std::vector{71, 71});
    CHECK(shares(stereo_layout) == std::vector{100, 0, 0, 100});
    CHECK(shares(with_lfe(stereo_layout)) == std::vector{100, 0, 0, 100, 71, 71});
    CHECK(shares(quad_layout) == std::vector{71, 0, 0, 71, 71, 0, 0, 71});
    CHECK(shares(seven_one_layout) == std::vector{71, 0, 0, 71, 50, 50, 50, 50, 71, 0, 0, 71, 71, 0, 0, 71});
}

}  // namespace
}  // namespace roomtone::test
