#include <doctest/doctest.h>

#include "io/config/machine_reader.h"
#include "support/folder.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

struct Read {
    explicit Read(std::string_view text) {
        Diagnostics diagnostics("room.toml");
        machine = read_machine(folder.write("room.toml", text), diagnostics);
        messages = diagnostics.describe();
        failed = diagnostics.has_errors();
    }

    Folder folder;
    Machine machine;
    std::string messages;
    bool failed = false;
};

TEST_CASE("a machine file gives the device, the ports, the scenes beside it, and each speaker's settings") {
    const Read read(R"(
        scene = ["day.toml", "/srv/night.toml"]
        device = "USB"
        rate = 44100.0
        buffer = 512
        port = 7500
        web_port = 0
        remote = true
        layout = "stereo"
        volume_db = -9
        subwoofer = { crossover_hz = 100, gain_db = -3, high_pass = false }
        speaker.lfe = { channel = 1, delay = 0.004 }
        speaker.front_right = { channel = 3, angle = 30, trim_db = -2 }
        speaker.front_left.channel = 8)");
    REQUIRE(read.messages == "");
    const Machine& machine = read.machine;
    CHECK(machine.scenes.at(0).path == read.folder / "day.toml");
    CHECK(machine.scenes.at(1).path == "/srv/night.toml");
    CHECK(machine.device == "USB");
    CHECK(machine.rate == 44'100);
    CHECK(machine.buffer_frames == 512);
    CHECK(machine.port == 7'500);
    CHECK(machine.web_port == 0);
    CHECK(machine.remote);
    CHECK(machine.layout->name == "2.1");
    CHECK(machine.layout->places[0].degrees == -45);
    CHECK(machine.layout->places[1].degrees == 30);
    CHECK(machine.channel_map == std::vector<std::size_t>{7, 2, 0});
    CHECK(machine.feed.volume.value == -9);
    CHECK(machine.feed.speakers[1].trim.value == -2);
    CHECK(machine.feed.speakers[2].delay.count() == 0.004);
    CHECK(machine.feed.subwoofer->crossover.value == 100);
    CHECK(machine.feed.subwoofer->gain.value == -3);
    CHECK_FALSE(machine.feed.subwoofer->high_pass);
}

TEST_CASE("each mistake in a machine file is one error, which says where, what and the cure") {
    for (const auto& [text, where, cure] : std::initializer_list<std::array<std::string_view, 3>>{
             {"devise = 'USB'", R"(1:1: error: unknown key "devise")", R"("device"?)"},
             {"layout = 5.1", "1:10: error: layout must be text", "in quotes"},
             {"layout = 'quod'\nspeaker.rear_left.channel = 2", R"(layout cannot be "quod")", R"("quad"?)"},
             {"layout = '2.1'", R"(layout cannot be "2.1")", R"(use "stereo", and add a [subwoofer])"},
             {"layout = 'quad'\n[subwoofer]\nport = 9", "port is not a key of subwoofer", "move it above"},
             {"rate = 44.1", "rate cannot be 44.1", "from 8000 to 384000"},
             {"port = 80.5", "port cannot be 80.5", "whole number"},
             {"port = 9000\nweb_port = 9000", "2:12: error: web_port is the same", "its own"},
             {"volume_db = nan", "volume_db cannot be nan", "from -80 to 12"},
             {"[subwoofer]", "but no layout", R"(layout = "quad")"},
             {"layout = 'binaural'\n[subwoofer]", "headphones have no subwoofer", "remove"},
             {"layout = '5.1'\n[speaker.center]", R"(2:10: error: 5.1 has no speaker "center")",
              R"("centre"?)"},
             {"layout = 'quad'\n[speaker.side_left]", "quad has no speaker",
              "one of: front_left, front_right"},
             {"layout = 'mono'\nspeaker.centre.delay = 3", "speaker.centre.delay cannot be 3", "0 to 0.1"},
             {"layout = 'mono'\nspeaker.centre.trim = 3", R"("trim" in speaker.centre)", R"("trim_db"?)"},
             {"layout = '5.1'\nspeaker.lfe.angle = 3", "the LFE has no angle", "remove"},
             {"layout = 'mono'\nspeaker.centre.channel = 0", "channel cannot be 0", "from 1 to 128"},
             {"layout = 'stereo'\nspeaker.front_left.channel = 2", "front_right has no channel",
              "[speaker.front_right]"},
             {"layout = 'stereo'\nspeaker = { front_left.channel = 2, front_right.channel = 2 }",
              "channel 2 already plays front_left", "its own"}}) {
        const Read read(text);
        CAPTURE(read.messages);
        CHECK(read.failed);
        CHECK(contains(read.messages, where));
        CHECK(contains(read.messages, cure));
        CHECK(read.messages.find("error:") == read.messages.rfind("error:"));
    }
}

TEST_CASE("an angle that is counted the other way round gets a warning") {
    const Read read("layout = 'stereo'\nspeaker.front_left.angle = 30");
    CHECK_FALSE(read.failed);
    CHECK(contains(read.messages, "front_left is on the listener's right"));
    CHECK(contains(read.messages, "did you mean -30?"));
}

TEST_CASE("a machine file is told from a scene, even with a slip in it") {
    Folder folder;
    CHECK(is_machine_file(in_project("config/machine.toml")));
    CHECK(is_machine_file(folder.write("a.toml", "devise = 'USB'\n[speakers.centre]")));
    CHECK_FALSE(is_machine_file(in_project("config/city.toml")));
    CHECK_FALSE(is_machine_file(folder.write("a.toml", "layout = 'quad'\n[bed.a]")));
    for (const std::string table :
         {"zone", "space", "scatter", "layer", "reverb", "swarm", "signal", "alone"}) {
        CHECK_FALSE(is_machine_file(folder.write("a.toml", '[' + table + ".a]")));
    }
}

TEST_CASE("the example machine file is sound, and so is each key that it comments out") {
    std::string text = contents_of(in_project("config/machine.toml"));
    CHECK(Read(text).messages == "");
    for (const std::string key : {"device", "rate", "buffer", "sofa", "web_port", "[speaker", "angle",
                                  "trim_db", "delay", "[subwoofer", "crossover_hz", "gain_db", "high_pass"}) {
        text.erase(text.find("\n# " + key) + 1, 2);
    }
    const Read read(text);
    CHECK(read.messages == "");
    CHECK(read.machine.layout->name == "4.1");
}

}  // namespace
}  // namespace roomtone::test
