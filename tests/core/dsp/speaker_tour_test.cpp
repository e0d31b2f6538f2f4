#include "core/dsp/speaker_tour.h"

#include <doctest/doctest.h>

#include "support/near.h"
#include "support/recording.h"

namespace roomtone::test {
namespace {

Recording toured(const Layout& layout, Seconds each, double cut_at = HUGE_VAL) {
    SpeakerTour tour(layout, clockwise_channels(layout), each);
    Recording heard{Channels(layout.speakers)};
    for (Block block; !tour.is_over(); heard.append(block)) {
        REQUIRE(heard.seconds() < 30);
        if (heard.seconds() >= cut_at) {
            tour.cut_short();
        }
        tour.render(block);
    }
    return heard;
}

TEST_CASE("the tour of 7.1 goes clockwise and ends on the LFE, one speaker at a time, at -30 dBFS") {
    const Recording heard = toured(seven_one_layout, Seconds{1});
    const double turn = (heard.seconds() - SpeakerTour::pause.count()) / 8;
    double start = SpeakerTour::pause.count();
    for (const std::size_t channel : {0, 2, 1, 7, 5, 4, 6, 3}) {
        CAPTURE(channel);
        Recording part = heard.between(start + 0.1, start + 0.9);
        const Recording own{{std::exchange(part.channels[channel], Samples(1))}};
        CHECK(own.rms_db() == Near{-30, channel == 3 ? 1.5 : 0.5});
        CHECK((channel == 3 ? own.above(250) : own.below(200)).after(0.1).rms_db() < -60);
        CHECK(part.peak_db() == silence_db);
        start += turn;
    }
}

TEST_CASE("each speaker's noise fades in and out, even when the tour is cut short") {
    for (const double cut_at : {HUGE_VAL, 0.7}) {
        const Recording heard = toured(stereo_layout, Seconds{0.5}, cut_at);
        Samples sounding = heard.channels[0];
        std::erase(sounding, 0.0F);
        const Recording noise{{sounding}};
        REQUIRE(noise.rms_db() > -33);
        CHECK(noise.between(0, 0.002).peak_db() < -55);
        CHECK(noise.after(noise.seconds() - 0.002).peak_db() < -55);
        CHECK((heard.speakers({front_right}).peak_db() == silence_db) == (cut_at < 1));
    }
}

}  // namespace
}  // namespace roomtone::test
