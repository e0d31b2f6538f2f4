// TOML: scenes, machine files and the splicer. An input is the text, and then the path and the value of each
// edit, with a zero byte in front of each.

#include <regex>

#include <google/protobuf/stubs/common.h>

#include "core/dsp/speaker_feed.h"
#include "fuzz/examples.h"
#include "fuzz/fuzzer.h"
#include "fuzz/playing.h"
#include "io/config/machine_reader.h"
#include "io/config/toml_text.h"
#include "support/busy_studio.h"
#include "support/project.h"

namespace roomtone::fuzz {
namespace {

constexpr std::string_view separator("\0", 1);

const test::Studio& studio() {
    static const test::BusyStudio made;
    return made;
}

/// An empty value takes the key out.
void try_edits(const std::vector<std::string>& parts) {
    auto text = TomlText::parse(parts.front());
    for (std::size_t i = 2; text && i < parts.size(); i += 2) {
        const auto path = parse_key_path(parts[i - 1]);
        // Edits come in messages, whose text has been checked.
        if (!path || !google::protobuf::internal::IsStructurallyValidUTF8(parts[i - 1] + ' ' + parts[i])) {
            continue;
        }
        const auto value = parts[i].empty() ? std::nullopt : std::optional(TomlText::value_from(parts[i]));
        std::ignore = text->value_at(*path);
        text = text->with(*path, value);
        // A table is merged, and line ends become the file's.
        if (text && value && !value->starts_with('{') && !test::contains(*value, "\n")) {
            require(text->value_at(*path) == value, "a key has the value that it was given");
        }
    }
}

void try_machine_file(std::string_view text) {
    static test::Folder folder;
    const std::string file = folder.write("machine.toml", text);
    Diagnostics diagnostics("machine.toml");
    std::ignore = is_machine_file(file);
    const Machine machine = read_machine(file, diagnostics);
    if (diagnostics.has_errors() || !machine.layout) {
        return;
    }
    Block block;
    const auto gains = speaker_gains(*machine.layout, bearing_at(20));
    for (std::size_t speaker = 0; speaker < machine.layout->speakers; ++speaker) {
        block.speakers[speaker].fill(0.8F * gains[speaker]);
    }
    SpeakerFeed(*machine.layout, machine.feed).process(block);
    require_under_ceiling(block);
}

}  // namespace

std::vector<std::string> seeds() {
    std::vector<std::string> inputs = examples_in_manual("toml");
    for (const char* const name : {"config/city.toml", "config/wild.toml", "config/luanti.toml"}) {
        inputs.append_range(split(test::contents_of(test::in_project(name)), "\n\n"));
    }
    const std::regex sound(R"(\b(file|clips) = "[^"]*")");
    for (std::string& input : inputs) {
        input = std::regex_replace(input, sound, R"($1 = "blip.wav")");
    }
    inputs.insert(
        inputs.end(),
        {"scene = ['a.toml']\ndevice = 'null'\nrate = 44100\nbuffer = 512",
         "port = 1\nweb_port = 2\nremote = false",
         "layout = 'quad'\nvolume_db = 6\nsubwoofer = { crossover_hz = 80, gain_db = 3, high_pass = true }",
         "layout = 'quad'\nspeaker.front_left = { angle = -30, trim_db = 3, delay = 0.001 }",
         "layout = 'stereo'\nspeaker = { left.channel = 3, right.channel = 1 }",
         "layout = 'binaural'\nsofa = 'a.sofa'",
         "alone = { listener = [0, 0, 0], forward = [0, 1, 0], hold = true }",
         "clock.open = ['Mon-Fri 8:30-12, 13-18', 'Sat 22-2']"});
    const std::string busy = test::contents_of(studio().scene());
    const std::string ragged =
        "# 1\r\nb.x = 0 # 2\r\nd = { t = [{ x = 0 }] }\r\n[a]\r\nq = 'é'\r\n[[l]]\r\nname = 'n'";
    for (std::vector<std::string> parts : std::vector<std::vector<std::string>>{
             {busy, "crowd.c.tiers[1].fade_in", "[2, 3]", "bed.wind", "", "zone.z.sphere", "{ radius = 2 }"},
             {ragged, "d.t[1].y", "1", "b.x", "", "l.n.k", "some text", "a.\"p.q\".r", "[1]", "a", ""}}) {
        inputs.push_back(fmt::format("{}", fmt::join(parts, separator)));
    }
    return inputs;
}

void try_input(std::string_view input) {
    const std::vector<std::string> parts = split(input, separator);
    if (parts.size() > 2) {
        try_edits(parts);
    } else if (!may_lead_outside(input)) {
        try_machine_file(input);
        check_and_play(studio().scene(), {.scene = std::string(input)});
    }
}

}  // namespace roomtone::fuzz
