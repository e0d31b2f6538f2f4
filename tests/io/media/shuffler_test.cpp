#include <ranges>
#include <utility>

#include <doctest/doctest.h>

#include "app/offline/script_player.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

TEST_CASE("shuffled segments keep their level, and do not click") {
    Studio studio("bed.b = { file = 'a.snd', shuffle = [0.3, 0.6] }");
    const Take take = studio.sound("a.snd", {noise(5, 1, 44'100)}, {.codec = Codec::flac, .rate = 44'100})
                          .render(standing(), 5);
    for (int step = 1; step < 99; ++step) {
        CHECK(take.between(step * 0.05, step * 0.05 + 0.05).rms_db() == Near{-20.2, 0.8});
    }
    CHECK(worst_click_db([&](Sine wave) {
              return studio.sound("a.snd", {sine(wave)}).render(standing(), 2);
          }) < click_limit_db);
}

/// The lags in fours of blocks, over an hour, from each mark in the left stem to the next in the right.
std::map<long, int> lags_between_marks(std::string_view own_clock) {
    Studio studio("bed.left = { file = 'a.wav', channels = [1, 3]" + std::string(own_clock) +
                  " }\nbed.right = { file = 'a.wav', channels = [3, 2]" + std::string(own_clock) + " }");
    Channels marks(3, Samples(std::size_t{20} * sample_rate));
    marks[0][sample_rate] = marks[1][std::size_t{4} * sample_rate] = 0.5;
    studio.sound("a.wav", marks);
    ScriptPlayer player(studio.load(), {{.bytes = encode(snapshot())}}, {.warn = [](const std::string&) {}});
    std::map<long, int> lags;
    std::optional<long> last_left;
    for (long block = 0; player.time() < Seconds{3'600}; ++block) {
        Block out;
        if (const auto rendered = player.render(out); !rendered) {
            FAIL(rendered.error());
        }
        if (peak_of(out.speakers[front_left]) > 0.1) {
            last_left = block;
        }
        if (peak_of(out.speakers[front_right]) > 0.1 && last_left) {
            ++lags[(block - *std::exchange(last_left, std::nullopt)) / 4];
        }
    }
    return lags;
}

TEST_CASE("over an hour, marks on two stems with their own clocks show no fixed lag") {
    if (skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    const auto commonest = [](const std::map<long, int>& lags) {
        return std::ranges::max(lags | std::views::values);
    };
    CHECK(commonest(lags_between_marks("")) == 180);
    const std::map<long, int> lags = lags_between_marks(", shuffle = [4, 12]");
    CHECK(lags.size() > 60);
    CHECK(commonest(lags) <= 4);
}

}  // namespace
}  // namespace roomtone::test
