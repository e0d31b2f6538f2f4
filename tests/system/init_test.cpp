#include <sstream>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/daemon.h"
#include "support/output_of.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;

/// The walk of a scene that `init` made, which must pass `check` without a warning.
Recording walk_in(const std::string& folder) {
    const Outcome checked = run_roomtone({"check", folder + "/scene.toml"});
    REQUIRE(checked.err == "");
    output_of({built("roomtone"), "render", folder + "/scene.toml", "-o", folder + "/out.wav", "--layout",
               "stereo"});
    return {load_sound(folder + "/out.wav")};
}

/// Does as a reader of the tutorial would, with a daemon on a port of its own.
class Reader : public Folder {
public:
    void type(const std::string& line) {
        const std::string last_word = line.substr(line.rfind(' ') + 1);
        if (line.starts_with("cd ")) {
            here /= last_word;
        } else if (line.starts_with("roomtone serve ")) {
            daemon.emplace(here / last_word, std::vector<std::string>{"--device", "null"}, environment_);
            REQUIRE(eventually([&] { return daemon->status().stems > 0; }));
        } else {
            const std::string_view start = line.starts_with("roomtone ctl") ? "roomtone ctl" : "roomtone";
            const std::string port =
                start.ends_with("ctl") ? fmt::format("ctl --port {}", daemon->port()) : "";
            const Outcome outcome =
                run({"sh", "-c", fmt::format(R"(cd "$0" && "$1" {}{})", port, line.substr(start.size())),
                     here, built("roomtone")},
                    environment_);
            REQUIRE_MESSAGE(outcome.status == 0, line, outcome.err);
            CHECK(outcome.err == "");
        }
    }

    /// Its first line is a comment that names the file.
    void append(const std::string& block) {
        const fs::path file = here / block.substr(2, block.find('\n') - 2);
        write(file.lexically_relative(path()).string(), (fs::exists(file) ? contents_of(file) : "") + block);
    }

    fs::path here = path();
    std::optional<Daemon> daemon;

private:
    std::vector<std::string> environment_{"XDG_RUNTIME_DIR=" + path().string(),
                                          "XDG_STATE_HOME=" + path().string()};
};

TEST_CASE("the tutorial leads from init to a tuned, saved and rendered scene") {
    Reader reader;
    std::istringstream page(contents_of(in_project("docs/tutorial.md")));
    for (std::string opening; std::getline(page, opening);) {
        std::string block;
        for (std::string line; opening.starts_with("```") && std::getline(page, line) && line != "```";) {
            block += line + '\n';
            if (opening == "```sh") {
                reader.type(line);
            }
        }
        if (opening == "```toml") {
            reader.append(block);
        }
    }
    REQUIRE(reader.daemon);
    CHECK(eventually([&] { return reader.daemon->status().gains.contains("emitter.gutter"); }));
    CHECK(reader.daemon->stop() == 0);
    CHECK(contains(contents_of(reader.here / "scene.toml"), "gain_db = -4  # from"));

    const Recording shelter{load_sound(reader.here / "shelter.wav")};
    CHECK(shelter.between(1, 4).rms_db() > -30);
    CHECK(shelter.after(21).rms_db() > -30);
    CHECK(shelter.after(21).above(8'000).rms_db() < shelter.between(1, 4).above(8'000).rms_db() - 6);
}

TEST_CASE("init makes a scene of a designer's sounds, for any engine's axes") {
    for (const char* const axes : {"z-up", "unreal", "godot"}) {
        INFO(std::string(axes));
        Studio studio;
        fs::remove(studio.scene());
        const auto add = [&](const char* name, double hz, double peak, double seconds, const Saving& saving) {
            studio.sound(name, {sine({.hz = hz, .seconds = seconds, .peak = peak, .rate = saving.rate})},
                         saving);
        };
        add("AMB_CityTraffic.WAV", 500, 0.5, 8, {Codec::pcm24, 8'000});
        add("Cafe\u0301 \"Zo\u00eb\".aif", 600, 0.02, 8, {Codec::aiff, 11'025});
        add("nature/crickets loop.flac", 700, 0.1, 1, {Codec::flac});
        add("rain.wav", 800, 0.1, 3, {Codec::extensible, 22'050});
        add("dogs/1.wav", 900, 0.1, 0.5, {});
        studio.file("dogs/._1.wav", "?").file("dogs/1.wav.asd", "?").file("broken.wav", "?");

        const Outcome outcome = run_roomtone({"init", studio.path(), "--axes", axes});
        REQUIRE(outcome.status == 0);
        CHECK(contains(outcome.err, R"("broken.wav" is left out)"));
        const std::string scene = contents_of(studio.scene());
        CHECK(contains(scene, "[zone.cafe_zoe]"));
        CHECK(contains(scene, "[scatter.dogs]\nclips = \"dogs\"\n"));

        // The street, the cafe, the park, the park by night, and then in the rain.
        const Recording walk = walk_in(studio.path());
        const auto level = [&](double seconds, double hz) {
            return walk.between(seconds, seconds + 1).gain_db(hz, 1);
        };
        CHECK(level(3, 500) == Near{-25, 1.5});
        CHECK(level(16, 600) == Near{-22, 2.5});
        CHECK(level(16, 500) < level(3, 500) - 6);
        CHECK(level(40, 700) == Near{-25, 1.5});
        CHECK(level(54, 800) == Near{-25, 1.5});
        CHECK(std::max({level(3, 600), level(28, 700), level(40, 800)}) < -55);
        CHECK(walk.between(0, 6).above(800).after(0.2).peak_db() > -45);
    }
}

TEST_CASE("init puts a place's day, night and clips in one room, and what is outside it in the street") {
    Studio studio;
    fs::remove(studio.scene());
    for (const auto& [name, hz, seconds] : {std::tuple{"Street outside cafe ext.wav", 500.0, 8.0},
                                            {"Cafe Day 01.wav", 600, 8},
                                            {"CafeNight.L.wav", 700, 8},
                                            {"Cafe/cups/1.wav", 3'000, 0.5},
                                            {"RAINConc_Heavy.wav", 800, 8},
                                            {"car by 1.wav", 200, 9},
                                            {"car by 2.wav", 200, 9},
                                            {"car by 3.wav", 200, 9}}) {
        studio.sound(name, {sine({.hz = hz, .seconds = seconds, .peak = 0.1, .rate = 8'000})},
                     {Codec::pcm16, 8'000});
    }
    CHECK(contains(output_of({built("roomtone"), "init", studio.path()}), "CafeNight.L.wav"));
    const std::string scene = contents_of(studio.scene());
    CHECK(scene.find("[zone.") == scene.rfind("[zone.cafe]"));
    CHECK(contains(scene, "[scatter.car_by]"));

    // The street, the cafe, the cafe by night, and then in the rain.
    const Recording walk = walk_in(studio.path());
    CHECK(walk.between(3, 4).gain_db(500, 1) > -28);
    CHECK(walk.between(15, 16).gain_db(600, 1) > -26);
    CHECK(walk.between(28, 29).gain_db(700, 1) > -26);
    CHECK(walk.between(28, 29).gain_db(600, 1) < -55);
    CHECK(walk.between(42, 43).gain_db(800, 1) > walk.between(28, 29).gain_db(800, 1) + 15);
    CHECK(walk.between(14, 44).above(2'000).peak_db() > walk.between(1, 5).above(2'000).peak_db() + 30);
}

TEST_CASE("init takes a rainy street for the background in hours that have no dry one") {
    struct Case {
        std::vector<std::string> names;
        std::array<std::size_t, 2> heard_by_day_and_night;
    };
    for (const auto& [names, heard] : std::vector<Case>{
             {{"Rainy street", "Park"}, {0, 0}},
             {{"Rainy street", "Street"}, {1, 1}},
             {{"Rainy Street Day", "Rainy Street Night"}, {0, 1}},
             {{"Rainy Street", "Street Night", "Park"}, {0, 1}},
             {{"Street Night Rain", "Street Rain", "Cafe"}, {1, 0}},
             {{"Street Night", "Park"}, {0, 0}},
         }) {
        INFO(names[0], ", ", names[1]);
        const auto pitch_of = [](std::size_t file) { return 500 + 100 * static_cast<double>(file); };
        Studio studio;
        fs::remove(studio.scene());
        for (std::size_t file = 0; file < names.size(); ++file) {
            studio.sound(names[file] + ".wav", {sine({.hz = pitch_of(file), .seconds = 8, .rate = 8'000})},
                         {Codec::pcm16, 8'000});
        }
        output_of({built("roomtone"), "init", studio.path()});
        for (const auto& [hour, file_heard] : {std::pair{12, heard[0]}, {23, heard[1]}}) {
            const Recording street = studio.render(standing({variable("hour", hour)}), 4).after(3);
            for (std::size_t file = 0; file < names.size(); ++file) {
                CHECK((street.gain_db(pitch_of(file), 1) > -35) == (file == file_heard));
            }
        }
    }
}

TEST_CASE("init gives a scene that is heard at once, whatever its only sound is") {
    for (const auto& [name, seconds] : {std::pair{"night.wav", 8.0},
                                        {"storm.wav", 8.0},
                                        {"office.wav", 8.0},
                                        {"owl 1.wav", 1.0},
                                        {"voices/1.wav", 1.0}}) {
        INFO(std::string(name));
        Studio library;
        library.sound(name, {noise(seconds, 1, 8'000)}, {Codec::pcm16, 8'000});
        const Folder folder;
        output_of({built("roomtone"), "init", folder / "new", "--sounds", library.path()});
        CHECK(walk_in(folder / "new").between(0, 6).rms_db() > -45);
    }
}

TEST_CASE("init replaces nothing") {
    for (const char* const name : {"scene.toml", "walk.toml"}) {
        Folder folder;
        folder.write(name, "mine");
        const Outcome outcome = run_roomtone({"init", folder.path()});
        CHECK(outcome.status == 1);
        CHECK(contains(outcome.err, "is there already"));
        CHECK(contents_of(folder / name) == "mine");
        CHECK(folder.names() == std::vector<std::string>{name});
    }

    // Links to folders are not searched, so these sounds are not seen.
    Folder elsewhere;
    elsewhere.write("rain.wav", "mine");
    const Folder folder;
    fs::create_directory_symlink(elsewhere.path(), folder / "sounds");
    CHECK(run_roomtone({"init", folder.path()}).status == 1);
    CHECK(elsewhere.names() == std::vector<std::string>{"rain.wav"});
    CHECK(contents_of(elsewhere / "rain.wav") == "mine");
}

}  // namespace
}  // namespace roomtone::test
