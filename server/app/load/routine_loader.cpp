#include "app/load/routine_loader.h"

#include <set>

#include "app/load/walk_script.h"
#include "core/base/files.h"
#include "io/config/lookup.h"
#include "io/media/clip_cache.h"
#include "io/wire/routine.h"

namespace roomtone {
namespace {

/// Holds a script's names against the scene. A game is only warned of a wrong one while it plays, but nobody
/// may be there when this does. Each is reported at its first line.
class NameChecker {
public:
    NameChecker(const Scene& scene, Diagnostics& diagnostics) : scene_(scene), diagnostics_(diagnostics) {}

    void check(const wire::Snapshot& snapshot, Place place) {
        find(snapshot.mixer, "mixer", scene_.desk.mixers, place);
        find(snapshot.soundscape, "soundscape", scene_.soundscapes, place);
        for (const auto& [name, amount] : snapshot.layers) {
            find(name, "layer", scene_.desk.layers, place);
        }
        for (const wire::Object& object : snapshot.objects) {
            check_event(object.loop, true, place);
        }
    }

    void check(const wire::Play& play, Place place) {
        check_event(play.event, false, place);
        find(play.sound.group, "group", scene_.desk.groups, place);
        if (!is_new(play.sound.file, "file")) {
            return;
        }
        const std::filesystem::path& root = scene_.world.sounds;
        if (const auto size =
                confined_to(root, find_sound(finder_, root, play.sound.file)).and_then(regular_file_size);
            !size) {
            diagnostics_.error(place,
                               fmt::format("cannot play {}: {}", in_quotes(play.sound.file), size.error()),
                               "name a file inside the scene's sound folder");
        }
    }

private:
    bool is_new(const std::string& name, std::string_view kind) {
        return !name.empty() && seen_.emplace(kind, name).second;
    }

    template <typename Id, typename Item>
    std::optional<Id> find(const std::string& name, std::string_view kind,
                           const Catalogue<Id, Item>& catalogue, Place place) {
        return is_new(name, kind) ? look_up(name, kind, catalogue, place, Severity::error, diagnostics_)
                                  : std::nullopt;
    }

    void check_event(const std::string& name, bool as_loop, Place place) {
        const auto event = find(name, as_loop ? "looping event" : "event", scene_.events, place);
        if (event && scene_.events[*event].looped != as_loop) {
            diagnostics_.error(place,
                               fmt::format("event {} is {}a loop", in_quotes(name), as_loop ? "not " : ""),
                               as_loop ? "fire it with a play" : "name it as an object's loop");
        }
    }

    const Scene& scene_;
    Diagnostics& diagnostics_;
    PathFinder finder_;
    std::set<std::pair<std::string_view, std::string>> seen_;
};

/// Empty if it has none.
Result<std::string> text_of_script(LoadedScene& loaded) {
    const std::string& name = loaded.prepared.scene.alone.script;
    if (name.empty()) {
        return {};
    }
    const std::filesystem::path key = portable_path(name).lexically_normal();
    if (const auto known = loaded.texts.others.find(key); known != loaded.texts.others.end()) {
        return known->second;
    }
    return read_text(PathFinder().find(folder_of(loaded.file), name), limits::scene_bytes)
        .transform([&](std::string text) { return loaded.texts.others[key] = std::move(text); });
}

/// The script that a walk stands for. It also sets the scene's loop.
std::string follow_walk(std::string text, std::uint32_t file, Scene& scene, Diagnostics& diagnostics) {
    Diagnostics own(scene.alone.script);
    const Walk walk = read_walk(scene.alone.script, std::move(text), scene, own);
    std::string script = script_of(walk, scene.world.axes, own);
    for (Diagnostic& each : own.sorted()) {
        each.place.file = file;
        diagnostics.add(each.severity, each.place, std::move(each.message), std::move(each.cure));
    }
    scene.alone.loop = walk.length();
    return script;
}

}  // namespace

void load_routine(const SoundStock& earlier, LoadedScene& loaded, Diagnostics& diagnostics) {
    const Scene& scene = loaded.prepared.scene;
    const Alone& alone = scene.alone;
    // A loop that is missing or wrong has been reported, and every line would seem to be past it.
    if (!alone.plays || (!alone.script.empty() && alone.loop == 0 && !is_walk(alone.script))) {
        return;
    }
    auto script = text_of_script(loaded);
    if (!script) {
        diagnostics.error(alone.script_place,
                          fmt::format("cannot read {}: {}", in_quotes(alone.script), script.error()),
                          "give the path of a script, from the scene's folder");
        return;
    }
    const std::uint32_t file =
        diagnostics.add_file(printable((folder_of(loaded.file) / alone.script).string()), *script);
    if (is_walk(alone.script)) {
        script = follow_walk(std::move(*script), file, loaded.prepared.scene, diagnostics);
    }
    loaded.stock.routine =
        earlier.routine && earlier.routine->is_made_from(alone, *script)
            ? earlier.routine
            : std::make_shared<const wire::Routine>(wire::read_routine(alone, *script, file, diagnostics));
    NameChecker names(scene, diagnostics);
    for (const wire::Routine::Cue& cue : loaded.stock.routine->cues) {
        std::visit([&](const auto& body) { names.check(body, {.line = cue.line, .file = file}); }, cue.body);
    }
}

}  // namespace roomtone
