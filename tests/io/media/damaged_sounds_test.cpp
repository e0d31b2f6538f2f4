#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

TEST_CASE("a scene that skips bad sounds names each, plays the rest, and takes it up once it is mended") {
    for (const char* const sound :
         {"bed.b.file = 'cut.wav'", "emitter.e = { file = 'cut.wav', position = [0, 1, 0] }",
          "crowd.c = { kind = 'pedestrian', tiers = [{ file = 'cut.wav', fade_in = [0, 1] }] }",
          "scatter.s = { clips = 'cut.wav', every = 0.3 }",
          "swarm.w = { kind = 'pedestrian', clips = 'cut.wav' }"}) {
        CAPTURE(sound);
        Studio studio(std::string("world.skip_bad_sounds = true\nbed.whole.file = 'whole.wav'\n") + sound);
        studio.tone("whole.wav", 200).tone("cut.wav", 1'000);
        std::filesystem::resize_file(studio / "cut.wav", 9'000);
        CHECK(contains(studio.diagnostics(), "warning: "));
        CHECK(contains(studio.diagnostics(), R"(cannot play "cut.wav": it is truncated)"));
        const std::string world = snapshot({panicking(9)});
        const Recording rendered = studio.render(Script{}.at(0, world), 0.5).after(0.1);
        CHECK(rendered.rms_db() == Near{-15.05, 0.01});

        LiveRig rig(studio);
        rig.run_sending(0.3, world);
        rig.set("bed.whole.gain_db", "-6");
        rig.run_sending(0.3, world);
        CHECK(rig.heard.between(0.4, 0.6).rms_db() == Near{-21.05, 0.01});
        studio.tone("cut.wav", 1'000);
        rig.run_sending(1.5, world);
        CHECK(rig.heard.after(1).above(700).rms_db() > -45);
    }
}

/// A RIFF chunk, padded to an even size.
std::string chunk(std::string_view name, const std::string& body) {
    std::string bytes(name);
    for (const std::size_t shift : {0, 8, 16, 24}) {
        bytes += static_cast<char>(body.size() >> shift);
    }
    return bytes + body + std::string(body.size() % 2, '\0');
}

TEST_CASE("a WAV's bext, JUNK and odd-sized chunks are not taken for damage") {
    for (const Codec codec : {Codec::pcm16, Codec::pcm24, Codec::pcm32, Codec::float32, Codec::extensible}) {
        for (const std::size_t channels : {1, 2, 4, 18}) {
            INFO("codec ", static_cast<int>(codec), ", ", channels, " channels");
            Studio studio(fmt::format("bed.a = {{ file = 'a.wav', channels = [{}] }}", channels));
            const std::string plain =
                contents_of(studio.sound("a.wav", numbered_channels(channels), {codec}) / "a.wav");
            studio.write("a.wav",
                         chunk("RIFF", "WAVE" + chunk("JUNK", std::string(28, '\0')) +
                                           chunk("bext", std::string(603, '\0')) + chunk("iXML", "<a/>\n") +
                                           plain.substr(12) + chunk("note", "odd")));
            REQUIRE(studio.diagnostics() == "");
            CHECK(studio.render(standing(), 0.3).between(0.1, 0.3).channel_db(channels) == Near{0, 0.01});
        }
    }
}

TEST_CASE("a scene that skips bad sounds still keeps one that is being written over") {
    Studio studio("world.skip_bad_sounds = true\nemitter.e = { file = 'a.wav', position = [0, 1, 0] }");
    LiveRig rig(studio.tone("a.wav", 200));
    rig.run_sending(0.3, snapshot());
    studio.file("a.wav", contents_of(studio / "a.wav").substr(0, 9'000));
    rig.run_sending(1.5, snapshot());
    CHECK(rig.heard.gain_at(1.7) == Near{1, 0.01});
    CHECK(contains(rig.status().load_error, "it is truncated"));
}

TEST_CASE("a bed that is skipped is no underrun") {
    Studio studio("world.skip_bad_sounds = true\nbed.a.file = 'a.wav'\nbed.b.file = 'gone.wav'");
    LiveRig rig(studio.tone("a.wav", 200));
    rig.run_sending(0.5, snapshot());
    CHECK(rig.heard.gain_at(0.4) == Near{1, 0.01});
    CHECK(rig.status().underruns == 0);
}

}  // namespace
}  // namespace roomtone::test
