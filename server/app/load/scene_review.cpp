#include "app/load/scene_review.h"

#include "app/load/reachability.h"
#include "app/load/sound_opener.h"
#include "io/config/settings.h"
#include "io/config/suggestions.h"
#include "io/config/table_reader.h"
#include "io/config/toml_text.h"
#include "io/media/seam_quality.h"
#include "io/wire/routine.h"

namespace roomtone {
namespace {

constexpr double audible_step_db = 9;
constexpr double audible_jump_db = -50;

Place place_of(const std::string& path, const TomlText& text) {
    const auto steps = parse_key_path(path);
    const toml::node* const node = steps ? text.find(*steps) : nullptr;
    return node ? roomtone::place_of(*node) : Place{};
}

void review_sounds(const Scene& scene, const TomlText& text, Diagnostics& diagnostics) {
    const Reachability reachability(scene);
    const auto review = [&](const Sound& sound, const std::vector<const Route*>& routes,
                            const char* own_obstacle = nullptr) {
        if (const auto obstacle = own_obstacle ? own_obstacle : reachability.obstacle_to(sound, routes)) {
            diagnostics.warning(place_of(sound.path, text),
                                fmt::format("{} can never play: {}", sound.path, *obstacle),
                                "change that, or take the sound out");
        }
    };
    for (const Bed& bed : scene.beds) {
        review(bed.sound, {scene.stems[index_of(bed.stem)].route});
    }
    for (const Crowd& crowd : scene.crowds) {
        std::vector<const Route*> routes(crowd.tiers.size());
        std::ranges::transform(crowd.tiers, routes.begin(),
                               [&](const Tier& tier) { return scene.stems[index_of(tier.stem)].route; });
        review(crowd.sound, routes, crowd.radius.highest() == 0 ? "its radius is 0" : nullptr);
    }
    for (const Emitter& emitter : scene.emitters) {
        review(emitter.sound, {emitter.route},
               emitter.falloff[1].highest() == 0 ? "its falloff ends at 0" : nullptr);
    }
    std::map<CallerId, const char*> obstacles;
    for (const Swarm& swarm : scene.swarms) {
        obstacles[swarm.caller] =
            swarm.rate.highest() * swarm.radius.highest() == 0 ? "its rate or radius is 0" : nullptr;
    }
    for (const Scatter& scatter : scene.scatters) {
        const Caller& caller = scene.caller(scatter.caller);
        const bool too_far =
            caller.law == Falloff::Law::taper && scatter.distance[0].lowest() > caller.falloff[1].highest();
        obstacles[scatter.caller] = too_far ? "its distance is beyond its falloff" : nullptr;
    }
    for (std::uint32_t i = 0; i < scene.callers.size(); ++i) {
        const Caller& caller = scene.callers[i];
        std::vector<const Route*> routes(caller.clip_count);
        std::ranges::transform(std::span(scene.clips).subspan(caller.first_clip, caller.clip_count),
                               routes.begin(), &PoolClip::route);
        review(caller.sound, routes, obstacles[CallerId{i}]);
    }
}

std::vector<const wire::Snapshot*> snapshots_of(const LoadedScene& loaded) {
    std::vector<const wire::Snapshot*> snapshots;
    for (const wire::Routine::Cue& cue :
         loaded.stock.routine ? loaded.stock.routine->cues : std::span<const wire::Routine::Cue>{}) {
        if (const auto* const snapshot = std::get_if<wire::Snapshot>(&cue.body)) {
            snapshots.push_back(snapshot);
        }
    }
    return snapshots;
}

/// The variables that the scene's own hours and script set, each with where it says so.
std::map<std::string, Place> own_variables(const LoadedScene& loaded) {
    const Scene& scene = loaded.prepared.scene;
    std::map<std::string, Place> variables;
    for (const Hours& hours : scene.clock.value_or(ClockVariables{}).hours) {
        variables.emplace(hours.name, place_of("clock." + toml_key(hours.name), *loaded.document));
    }
    for (const wire::Snapshot* const snapshot : snapshots_of(loaded)) {
        for (const auto& [name, value] : snapshot->variables) {
            variables.emplace(name, scene.alone.script_place);
        }
    }
    return variables;
}

void review_own_variables(const LoadedScene& loaded, Diagnostics& diagnostics) {
    const std::vector<std::string>& followed = loaded.prepared.scene.variables;
    for (const auto& [name, place] : own_variables(loaded)) {
        if (!std::ranges::contains(followed, name)) {
            const auto nearest = nearest_among(followed, name, diagnostics);
            diagnostics.warning(place,
                                fmt::format("this sets {}, which nothing follows", in_quotes("var." + name)),
                                nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                                        : "use it in a curve, or take it out");
        }
    }
}

void review_signals(const LoadedScene& loaded, const std::set<std::string>* sent, const TomlText& text,
                    Diagnostics& diagnostics) {
    const Scene& scene = loaded.prepared.scene;
    std::set<SignalId> overruled;
    for (const Zone& zone : scene.zones) {
        for (const auto& [signal, value] : zone.signals) {
            overruled.insert(signal);
        }
    }
    std::map<std::string, std::string> followers;
    for (const Setting& setting : curved_settings_of(scene)) {
        for (const Control& control : setting.elements) {
            for (const Curve& curve : control.curves()) {
                const Signal& signal = scene.signals[index_of(curve.signal)];
                if (followers.emplace(signal.name, setting.path).second &&
                    signal.source == Signal::Source::constant && signal.drift == 0 &&
                    !overruled.contains(curve.signal)) {
                    diagnostics.warning(
                        place_of(setting.path, text),
                        fmt::format("nothing sets signal {}, so it is always {}", in_quotes(signal.name),
                                    signal.fallback),
                        fmt::format("give it a sum, max, product or drift; a game's variable is \"var.{}\"",
                                    printable(signal.name)));
                }
            }
        }
    }
    if (!sent) {
        return;
    }
    for (const std::string& name : asked_of_the_game(loaded)) {
        if (!sent->contains(name)) {
            const auto nearest = nearest_among(*sent, name, diagnostics);
            diagnostics.warning(place_of(followers[name], text),
                                fmt::format("the game never sets {}", in_quotes(name)),
                                nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                                        : "have it sent, or take it out");
        }
    }
}

void review_seam(const FileUse& use, const SoundOpener& opener, Diagnostics& diagnostics) {
    auto file = opener.open(use);
    if (file && !use.channels.empty()) {
        file->select(use.channels);
    }
    const auto seam = file ? measure_seam(*file) : SeamQuality{};
    if (seam && seam->level_step.value > audible_step_db) {
        diagnostics.warning(
            use.file_place,
            fmt::format("{} has a bad loop seam: its level there is {:.0f} dB from that of the rest",
                        in_quotes(use.file), seam->level_step.value),
            "trim any fade or silence off its ends, or give it a loop in its smpl chunk");
    } else if (seam && seam->needs_repair && file->unreliable_frames() == 0 &&
               seam->jump.value > audible_jump_db) {
        diagnostics.warning(
            use.file_place,
            fmt::format("{} has a bad loop seam: it jumps by {:.0f} dBFS, and is patched as it plays",
                        in_quotes(use.file), seam->jump.value),
            "if the patch can be heard, crossfade its end into its start");
    }
}

void review_seams(const Scene& scene, Diagnostics& diagnostics) {
    // Loading has already named the files that cannot be opened.
    Diagnostics named(diagnostics.file());
    const SoundOpener opener(scene.world, named);
    std::set<std::pair<std::filesystem::path, std::vector<std::size_t>>> seen;
    const auto review = [&](const FileUse& use, bool loops) {
        if (loops && seen.emplace(opener.path_of(use), use.channels).second) {
            review_seam(use, opener, diagnostics);
        }
    };
    for (const Stem& stem : scene.stems) {
        review(stem.source, stem.shuffle.high == 0);
    }
    for (const Emitter& emitter : scene.emitters) {
        review(emitter.source, true);
    }
    for (const PoolClip& clip : scene.clips) {
        review(clip.source, clip.looped);
    }
}

}  // namespace

void review_scene(const LoadedScene& loaded, const std::set<std::string>* sent, Diagnostics& diagnostics) {
    const TomlText& text = *loaded.document;
    review_sounds(loaded.prepared.scene, text, diagnostics);
    review_signals(loaded, sent, text, diagnostics);
    review_own_variables(loaded, diagnostics);
    review_seams(loaded.prepared.scene, diagnostics);
}

std::set<std::string> asked_of_the_game(const LoadedScene& loaded) {
    const Scene& scene = loaded.prepared.scene;
    std::set<std::string> names;
    for (const std::string& variable : scene.variables) {
        names.insert("var." + variable);
    }
    const auto add_count = [&](const auto& user) {
        names.insert("count." + user.kind + (user.state ? '.' + *user.state : ""));
    };
    std::ranges::for_each(scene.tallies, add_count);
    std::ranges::for_each(scene.swarms, add_count);

    for (const auto& [name, place] : own_variables(loaded)) {
        names.erase("var." + name);
    }
    if (scene.clock) {
        names.erase(fmt::format("var.{}", ClockVariables::hour));
        names.erase(fmt::format("var.{}", ClockVariables::weekday));
    }
    for (const wire::Snapshot* const snapshot : snapshots_of(loaded)) {
        for (const wire::Population& population : snapshot->populations) {
            names.erase("count." + population.kind);
            names.erase("count." + population.kind + '.' + population.state);
        }
    }
    return names;
}

}  // namespace roomtone
