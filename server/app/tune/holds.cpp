#include "app/tune/holds.h"

#include <algorithm>

namespace roomtone {
namespace {

constexpr std::array<std::string_view, 5> kinds{"solo", "mute", "mixer", "layer", "pin"};
constexpr std::size_t most_holds = 1'024;

void for_each_sound(auto& scene, const auto& visit) {
    const auto each_in = [&](auto& list) {
        for (auto& item : list) {
            visit(item.sound);
        }
    };
    each_in(scene.beds);
    each_in(scene.crowds);
    each_in(scene.emitters);
    each_in(scene.callers);
}

Result<std::string> one_of(const std::string& name, std::string_view kind,
                           const std::vector<std::string_view>& names) {
    const auto found = std::ranges::find(names, folded(name), folded);
    if (found != names.end()) {
        return std::string(std::ranges::contains(names, name) ? name : *found);
    }
    return failure("the scene has no {} {}{}", kind, in_quotes(name),
                   names.empty() ? "" : "; " + suggest(name, names));
}

Result<std::string> full_name(const wire::Hold& hold, const Scene& scene) {
    if (hold.kind == "mixer" || hold.kind == "layer") {
        return one_of(hold.name, hold.kind,
                      hold.kind == "mixer" ? scene.desk.mixers.names() : scene.desk.layers.names());
    }
    if (hold.kind == "pin") {
        std::vector<std::string_view> names(scene.signals.size());
        std::ranges::transform(scene.signals, names.begin(), &Signal::name);
        return one_of(hold.name, "signal", names);
    }
    if (hold.kind == "solo" || hold.kind == "mute") {
        return path_named(hold.name, scene, true);
    }
    return failure("a hold cannot be of kind {}; {}", in_quotes(hold.kind), suggest(hold.kind, kinds));
}

}  // namespace

Result<std::string> path_named(const std::string& name, const Scene& scene, bool wider) {
    std::vector<std::string> paths;
    for_each_sound(scene, [&](const Sound& sound) { paths.push_back(sound.path); });
    if (wider) {
        for (const Branch& branch : scene.branches) {
            paths.push_back("branch." + printable(branch.name));
        }
        for (const MixGroup& group : scene.desk.groups) {
            paths.push_back("group." + printable(group.name));
        }
    }
    std::vector<std::string_view> meant;
    std::ranges::copy_if(paths, std::back_inserter(meant),
                         [&](const std::string& path) { return path.substr(path.find('.') + 1) == name; });
    if (meant.size() > 1) {
        return failure("{} may be {} or {}; say which", in_quotes(name), meant[0], meant[1]);
    }
    return meant.empty()
               ? one_of(name, wider ? "sound, branch or group" : "sound", {paths.begin(), paths.end()})
               : std::string(meant.front());
}

Result<Holds> with_hold(Holds holds, wire::Hold hold, const Scene& scene) {
    return full_name(hold, scene).and_then([&](const std::string& name) -> Result<Holds> {
        const bool has_value = hold.kind == "layer" || hold.kind == "pin";
        const double least = hold.kind == "layer" ? 0 : -limits::magnitude;
        const double most = hold.kind == "layer" ? 1 : limits::magnitude;
        // Written so that NaN fails too.
        if (const bool in_range = hold.value >= least && hold.value <= most; has_value && !in_range) {
            return failure("{} cannot be held at {}; use a number from {:g} to {:g}", in_quotes(name),
                           hold.value, least, most);
        }
        std::erase_if(holds, [&](const wire::Hold& old) {
            return old.kind == hold.kind && (old.name == name || hold.kind == "mixer");
        });
        if (holds.size() == most_holds) {
            return failure("{} things are held already, which is the limit", most_holds);
        }
        holds.push_back({hold.kind, name, has_value ? hold.value : 0});
        return holds;
    });
}

Result<Holds> without_hold(Holds holds, const wire::Hold& hold, const Scene& scene) {
    // One that the scene has lost can still be let go, by its full name.
    const Result<std::string> name = hold.name.empty() ? "" : full_name(hold, scene);
    const auto released = std::erase_if(holds, [&](const wire::Hold& old) {
        return (hold.kind.empty() || old.kind == hold.kind) &&
               (hold.name.empty() || old.name == name.value_or(hold.name));
    });
    return released > 0 || name ? Result<Holds>(holds) : failure(name);
}

void apply_holds(const Holds& holds, Scene& scene) {
    Desk& desk = scene.desk;
    std::map<std::string, Audition> auditions;
    for (const auto& [kind, name, value] : holds) {
        if (kind == "solo" || kind == "mute") {
            auditions[name] = std::max(auditions[name], kind == "solo" ? Audition::soloed : Audition::muted);
        } else if (kind == "mixer") {
            desk.held_mixer = desk.mixers.find(name);
        } else if (const auto layer = desk.layers.find(name); kind == "layer" && layer) {
            desk.layers[*layer].held = value;
        } else if (const auto signal = std::ranges::find(scene.signals, name, &Signal::name);
                   kind == "pin" && signal != scene.signals.end()) {
            signal->pinned = value;
        }
    }
    const auto audition_of = [&](const std::string& path) {
        const auto found = auditions.find(path);
        desk.has_solo = desk.has_solo || (found != auditions.end() && found->second == Audition::soloed);
        return found == auditions.end() ? Audition::plain : found->second;
    };
    for (std::uint32_t i = 0; i < desk.groups.size(); ++i) {
        desk.groups[GroupId{i}].audition = audition_of("group." + printable(desk.groups[GroupId{i}].name));
    }
    for_each_sound(scene, [&](Sound& sound) {
        sound.audition = audition_of(sound.path);
        for (auto id = sound.branch; id && !auditions.empty(); id = scene.branches[index_of(*id)].parent) {
            sound.audition = std::max(sound.audition,
                                      audition_of("branch." + printable(scene.branches[index_of(*id)].name)));
        }
    });
}

}  // namespace roomtone
