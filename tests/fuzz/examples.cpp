#include "fuzz/examples.h"

#include <algorithm>
#include <array>

#include "core/base/files.h"
#include "support/folder.h"
#include "support/project.h"

namespace roomtone::fuzz {

std::vector<std::string> examples_in_manual(std::string_view language) {
    std::vector<std::string> examples;
    for (const std::string& page : names_in(test::in_project("docs"))) {
        for (const std::string& part : split(test::contents_of(test::in_project("docs") / page), "```")) {
            if (part.starts_with(std::string(language) + '\n')) {
                examples.push_back(part.substr(language.size() + 1));
            }
        }
    }
    return examples;
}

std::vector<std::string> example_messages() {
    return {
        R"({"snapshot": {"listener": {"position": {"x": 1}, "forward": {"y": 1}, "up": {"z": 1}, "velocity": {"x": 3}}, "character": {"position": {"x": 2}}, "height": 2, "cover": 1, "variables": {"rain": 0.4}}})",
        R"({"snapshot": {"populations": [{"kind": "pedestrian", "state": "idle", "offsets": [1, 2, 0, 9, 9, 0], "counts": [1, 400], "ids": [1, 2]}]}})",
        R"({"snapshot": {"rays": [{"material": "stone", "hits": [0, 0, -2, 0, 0, 3, 4, 0, 0, 0, -5, 0], "normals": [0, 0, 1, 0, 0, -1, -1, 0, 0, 0, 1, 0]}], "misses": [0, 100, 0]}})",
        R"({"snapshot": {"objects": [{"id": "car", "loop": "engine", "position": {"x": 9}, "velocity": {"x": -20}, "pitch": 2, "rays": [{"hits": [0, 0, 3, 1, 0, 0]}]}]}})",
        R"({"snapshot": {"listener": {"position": {"x": 20}}, "teleport": true, "soundscape": "one", "soundscape_positions": {"0": {"x": 4}}, "mixer": "Default_Mix", "layers": {"l": 1}, "levels": {"voices": 0.8}, "volumes": {"all": 2}}})",
        R"({"client_id": 2, "sequence": 1, "client_name": "game", "scene": "scene", "snapshot": {"underwater": 1, "paused": true, "scene_fade": 0.1}})",
        R"({"id": 1, "play": {"file": "b.wav", "position": {"y": 3}, "gain_db": 40, "pitch": 4, "send": 4, "falloff": [1, 30], "group": "voices", "rays": [{"hits": [0, 0, 3]}]}})",
        R"({"play": {"event": "shot", "object": "car", "class": "npc", "channel": "CHAN_VOICE", "sound_level": 90}})",
        R"({"zones": {"put": [{"id": "van", "reverb": "hall", "sphere": {"radius": 2}, "settings": {"exterior_lpf": 0.3, "blend": 1}}, {"id": "hut", "like": "z", "box": {"size": {"x": 4, "y": 4, "z": 4}, "rotation": 30}}]}})",
        R"({"zones": {"put": [{"id": "yard", "soundscape": "one", "prism": {"points": [-5, -5, 5, -5, 0, 9], "bottom": -1, "top": 5}}], "remove": ["van", "y"]}})",
        R"({"variables": {"set": {"rain": 1}, "clear": ["hour"], "clear_all": true}})",
        R"({"clock": 36000})",
        R"({"status": {}})",
        R"({"group_of": {"file": "blip.wav", "sound_level": 80}})",
        R"({"acoustics_of": {"id": "e"}})",
        R"({"subscribe": {"acoustics": true, "mix": true, "warnings": true, "monitor": true}})",
        R"({"set": {"path": "reverb.hall.decay", "value": "20"}})",
        R"({"set": {"path": "crowd.c.tiers[1].fade_in", "value": "[0, 2]", "continues": true}})",
        R"({"set": {"path": "emitter.e.pitch", "value": "{ gust = [[-1, 0.5], [1, 4]] }"}})",
        R"({"hold": {"kind": "solo", "name": "bed.wind", "value": 1}})",
        R"({"hold": {"kind": "pin", "name": "count.pedestrian", "value": 50}})",
        R"({"get": {"path": "bed.hiss"}})",
        R"({"list": {"path": "swarm"}})",
        R"({"explain": {"path": "scatter.t"}})",
        R"({"describe": {}})",
        R"({"history": {}})",
        R"({"undo": {}})",
        R"({"revert": {}})",
        R"({"reload": {}})",
    };
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.emplace_back(text.substr(0, at));
        text.remove_prefix(at + separator.size());
    }
    parts.emplace_back(text);
    return parts;
}

bool may_lead_outside(std::string_view input) {
    constexpr std::array<std::string_view, 5> ways{"..", "\"/", "'/", "\"\\", "'\\"};
    return std::ranges::any_of(ways, [&](std::string_view way) { return test::contains(input, way); });
}

}  // namespace roomtone::fuzz
