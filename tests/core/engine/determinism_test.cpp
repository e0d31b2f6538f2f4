#include <doctest/doctest.h>

#include "app/offline/script_player.h"
#include "core/dsp/block_adapter.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

Samples through_device(const Studio& studio, std::size_t buffer_frames, std::uint64_t seed) {
    Diagnostics diagnostics("script");
    ScriptPlayer player(studio.load(), wire::read_script(studio / "script.jsonl", diagnostics),
                        {.seed = seed});
    BlockAdapter adapter(4, [&](Block& block) { REQUIRE(player.render(block)); });
    Samples interleaved(4 * sample_rate);
    for (std::span<float> rest = interleaved; !rest.empty();) {
        const std::size_t samples = std::min(4 * buffer_frames, rest.size());
        adapter.fill(rest.first(samples));
        rest = rest.subspan(samples);
    }
    return interleaved;
}

TEST_CASE("the same seed and script give the same samples, at any device buffer size") {
    Studio city;
    city.numbered_city().sound("fountain.wav", {noise(1)});
    city.write("script.jsonl", standing({listener({10, 185, 1}), room("stone", {8, 6, 3})})
                                   .at(0.3, play("horn.wav", {R"("pitch": 1.1)"}))
                                   .at(0.4, snapshot({listener({10, 155, 1}), panicking(25)}))
                                   .text);
    const Samples usual = through_device(city, block_frames, 7);
    REQUIRE(Recording{{usual}}.rms_db() > -40);
    for (const std::size_t buffer : {1, 256, 441, 4'096}) {
        CAPTURE(buffer);
        CHECK(through_device(city, buffer, 7) == usual);
    }
    CHECK(through_device(city, block_frames, 8) != usual);
}

}  // namespace
}  // namespace roomtone::test
