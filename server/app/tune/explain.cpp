#include "app/tune/explain.h"

#include <fmt/format.h>

#include "app/tune/typical_call.h"
#include "core/resolve/crowd_mix.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone {
namespace {

/// Below this the engine does not play a sound.
constexpr double faintest = 1e-6;

/// Goes down one sound's chain. A factor of 1 is left out, unless it follows a signal or the listener.
class Chain {
public:
    Chain(const Scene& scene, const Report& report, const StageManager& world, const std::string& path,
          v1::Explanation& out)
        : scene_(scene), report_(report), world_(world), out_(out) {
        out.set_sound(path);
        out.set_gain(1);
        if (!may_start(report.state, report.desk.pause.value < 1)) {
            add("game", 0,
                report.state == PlayState::paused ? "the game is paused" : "no game is sending snapshots");
        }
    }

    void add(const std::string& name, double gain, const std::string& reason) {
        v1::Factor& factor = *out_.add_factors();
        factor.set_name(name);
        factor.set_gain(gain);
        factor.set_reason(reason);
        out_.set_gain(out_.gain() * gain);
        if (out_.gain() <= faintest && out_.silenced_by().empty()) {
            out_.set_silenced_by(name + ": " + reason);
        }
    }

    void add_unless_one(const std::string& name, double gain, const std::string& reason) {
        if (gain != 1) {
            add(name, gain, reason);
        }
    }

    void add_own(const Sound& sound) {
        add("gain_db", to_gain(Decibels{sound.tone.gain_db.at(report_.signals)}).value,
            told(sound.tone.gain_db, " dB"));
        add_when("when", sound.tone.when);
        add_branch(sound.branch);
        if (sound.duty) {
            add("rest", report_.signals[index_of(*sound.duty)], "it takes turns to play and to rest");
        }
        add_unless_one("mute", sound.audition == Audition::muted ? 0 : 1,
                       "it, or a branch above it, is muted");
    }

    void add_walls(Gain walls) {
        const bool in_scene_zone = index_of(report_.zone) < scene_.zones.size();
        const std::string elsewhere = report_.zone == world_zone ? "no zone" : "one of the game's zones";
        add_unless_one(
            "zone", walls.value,
            "the walls between it and the listener, who is in " +
                (in_scene_zone ? "zone." + printable(scene_.zones[index_of(report_.zone)].name) : elsewhere));
    }

    void add_desk(const Sound& sound, const Route& route) {
        const MixState& state = report_.desk;
        const Fader fader = state.fader_for(route.steps);
        const MixState::Group group = fader.group ? state.groups[index_of(*fader.group)] : MixState::Group{};
        add_unless_one("game", fader.pause.value, "the game is paused");
        if (fader.group) {
            add("mixer", group.volume * (1 - group.mute), told_of_group(*fader.group));
        }
        add_unless_one("mixer solo", 1 - (state.highest_solo - group.solo),
                       "a mixer or a layer solos another group");
        add_unless_one("ducking", fader.duck.value, "a group of higher priority is sounding");
        add_unless_one("player volume", fader.player.value, "the game sets it");
        for (const Route::Step& step : route.steps) {
            const MixGroup& each = scene_.desk.groups[step.group];
            add_unless_one("mute", each.audition == Audition::muted ? 0 : 1,
                           "group." + printable(each.name) + " is muted");
        }
        add_unless_one("solo", fader.shut_out && sound.audition != Audition::soloed ? 0 : 1,
                       "something else is soloed");
    }

    void add_calm(const Sound& sound) {
        add_unless_one("shy", sound.shy ? 1 - report_.disturbance : 1,
                       "there has been a disturbance near the listener");
    }

    [[nodiscard]] double gain() const { return out_.gain(); }

    /// Such as "-6 dB, as height is 20".
    [[nodiscard]] std::string told(const Control& control, std::string_view unit = "") const {
        std::vector<std::string> causes;
        for (const Curve& curve : control.curves()) {
            causes.push_back(told(curve.signal));
        }
        return fmt::format("{:.4g}{}{}{}", control.at(report_.signals), unit, causes.empty() ? "" : ", as ",
                           fmt::join(causes, " and "));
    }

private:
    [[nodiscard]] std::string told(SignalId id) const {
        const Signal& signal = scene_.signals[index_of(id)];
        return fmt::format("{} is {}{:.4g}{}", printable(signal.name), signal.pinned ? "pinned at " : "",
                           report_.signals[index_of(id)], origin_of(signal));
    }

    /// Empty for whatever the snapshot or the scene gives.
    [[nodiscard]] std::string_view origin_of(const Signal& signal) const {
        constexpr std::array<std::string_view, 3> origins{"", " (a lasting variable)", " (by the clock)"};
        const bool is_free = signal.source == Signal::Source::variable && !signal.pinned;
        const auto value = is_free ? world_.variable(scene_.variables[signal.index]) : std::nullopt;
        return value ? origins.at(index_of(value->origin)) : "";
    }

    void add_when(const std::string& name, const Control& when) {
        if (when.is_constant()) {
            add_unless_one(name, when.lowest(), "it is set so");
        }
        for (const Curve& curve : when.curves()) {
            add(name, curve.at(report_.signals[index_of(curve.signal)], Unit::number), told(curve.signal));
        }
    }

    void add_branch(std::optional<BranchId> id) {
        if (!id) {
            return;
        }
        const Branch& branch = scene_.branches[index_of(*id)];
        add_branch(branch.parent);
        const std::string path = "branch." + printable(branch.name);
        double left = 1;
        std::string reason = "its share is " + told(branch.share);
        for (const Branch& sibling : std::span(scene_.branches).first(index_of(*id))) {
            if (const double share = sibling.parent == branch.parent ? sibling.share.at(report_.signals) : 0;
                share > 0) {
                left *= 1 - share;
                reason += fmt::format("; {} first takes {}", printable(sibling.name), told(sibling.share));
            }
        }
        add(path, gain_of_weight(left * branch.share.at(report_.signals)).value, reason);
        if (const Control& level = branch.tone.gain_db; !level.is_constant() || level.lowest() != 0) {
            add(path + ".gain_db", to_gain(Decibels{level.at(report_.signals)}).value, told(level, " dB"));
        }
        add_when(path + ".when", branch.tone.when);
    }

    [[nodiscard]] std::string told_of_group(GroupId id) const {
        const Desk& desk = scene_.desk;
        const MixState& state = report_.desk;
        std::string reason = "it is in group." + printable(desk.groups[id].name);
        if (state.mixer && state.groups[index_of(id)].listed) {
            reason += fmt::format(", which mixer.{} has at {:.4g}", printable(desk.mixers[*state.mixer].name),
                                  state.groups[index_of(id)].unlayered);
        }
        for (std::uint32_t i = 0; i < state.layers.size(); ++i) {
            if (const Layer& layer = desk.layers[LayerId{i}];
                state.layers[i] > 0 && layer.rows.contains(id)) {
                reason += fmt::format("; layer.{} is in by {:.4g}", printable(layer.name), state.layers[i]);
            }
        }
        return reason;
    }

    const Scene& scene_;
    const Report& report_;
    const StageManager& world_;
    v1::Explanation& out_;
};

void finish_stem(Chain& chain, const Sound& sound, StemId id, const Scene& scene, const Report& report) {
    const Report::Loop& heard = report.stems[index_of(id)];
    chain.add_calm(sound);
    chain.add_walls(heard.walls);
    chain.add_desk(sound, *scene.stems[index_of(id)].route);
    chain.add_unless_one("stream", heard.carried.value, "its file cannot be read fast enough, or at all");
}

void explain_crowd(const Crowd& crowd, const PreparedScene& prepared, const Report& report,
                   const StageManager& world, v1::Explanations& out) {
    const Scene& scene = prepared.scene;
    const double count = report.crowd_counts[&crowd - scene.crowds.data()];
    std::vector<StemMix> stems(scene.stems.size());
    mix_crowd(crowd, {.count = count}, {}, report.signals, prepared.taps, stems);
    for (const Tier& tier : crowd.tiers) {
        Chain chain(scene, report, world, scene.stems[index_of(tier.stem)].source.user,
                    *out.add_explanations());
        chain.add_own(crowd.sound);
        chain.add("tier", stems[index_of(tier.stem)].sound.gain.value,
                  fmt::format("{:.4g} are counted within {:.4g}, and it comes in from {:.4g} to {:.4g}{}",
                              count, crowd.radius.at(report.signals), tier.fade_in[0].at(report.signals),
                              tier.fade_in[1].at(report.signals),
                              &tier == &crowd.tiers.back() ? "" : " and gives way to the next"));
        finish_stem(chain, crowd.sound, tier.stem, scene, report);
    }
}

/// Of an emitter or a caller.
std::string told_of_falloff(const auto& source, const Report& report) {
    return source.law == Falloff::Law::taper
               ? fmt::format("fades from {:.4g} to {:.4g}", source.falloff[0].at(report.signals),
                             source.falloff[1].at(report.signals))
               : fmt::format("has a sound level of {:.4g} dB", source.sound.sound_level);
}

void explain_emitter(const Emitter& emitter, const Scene& scene, const Report& report, Vec3 listener,
                     Chain chain) {
    const Report::Loop& heard = report.emitters[&emitter - scene.emitters.data()];
    const auto& [x, y, z] = emitter.position;
    const Vec3 position{x.at(report.signals), y.at(report.signals), z.at(report.signals)};
    chain.add_own(emitter.sound);
    chain.add("distance", heard.carried.value,
              fmt::format("it is {:.4g} away, and {}", length(position - listener),
                          told_of_falloff(emitter, report)));
    // The engine does not work out the walls of what is silent already.
    chain.add_walls(chain.gain() > 0 ? heard.walls : Gain{});
    chain.add_desk(emitter.sound, *emitter.route);
    if (const double rest = chain.gain() > faintest ? heard.gain.value / chain.gain() : 1; rest < 0.999) {
        const bool crowded_out =
            rest == 0 && static_cast<double>(report.voices_heard) >= scene.world.max_voices - 1;
        chain.add(crowded_out || !emitter.sound.shy ? "voices" : "shy", rest,
                  crowded_out || !emitter.sound.shy ? "all of world.max_voices are taken by louder sounds"
                                                    : "there has been a disturbance near it");
    }
}

void explain_caller(const Caller& caller, const Scene& scene, const Report& report,
                    const wire::Snapshot* snapshot, Chain chain) {
    const auto id = static_cast<CallerId>(&caller - scene.callers.data());
    chain.add_own(caller.sound);
    chain.add_calm(caller.sound);
    chain.add_desk(caller.sound, caller.clip_count > 0 ? *scene.clips[caller.first_clip].route : no_groups);
    const std::string so_far = fmt::format("; it has called {} times", report.calls[index_of(id)]);
    const auto add_distance = [&](const TypicalCall& call) {
        if (call.count > 0) {
            chain.add("distance", call.gain,
                      fmt::format("on average, for calls from {:.4g} to {:.4g} away; it {}",
                                  call.distance.low, call.distance.high, told_of_falloff(caller, report)));
        }
    };
    if (const auto swarm = std::ranges::find(scene.swarms, id, &Swarm::caller); swarm != scene.swarms.end()) {
        const double radius = swarm->radius.at(report.signals);
        const TypicalCall call = snapshot ? typical_call(*swarm, *snapshot, scene, report) : TypicalCall{};
        const double members = call.count;
        chain.add("calls", members * swarm->rate.at(report.signals) > 0 ? 1 : 0,
                  fmt::format("{:.4g} members are within {:.4g}, and its rate is {}{}", members, radius,
                              chain.told(swarm->rate), so_far));
        add_distance(call);
    } else if (const auto scatter = std::ranges::find(scene.scatters, id, &Scatter::caller);
               scatter != scene.scatters.end()) {
        chain.add("calls", 1,
                  fmt::format("one every {:.4g} to {}{}", scatter->every[0].at(report.signals),
                              chain.told(scatter->every[1], " s"), so_far));
        add_distance(typical_call(*scatter, scene, report));
    } else {
        chain.add("calls", 1, "it plays when the game asks for it" + so_far);
    }
}

}  // namespace

void explain(const std::string& path, const PreparedScene& prepared, const Report& report,
             const StageManager& world, v1::Explanations& out) {
    const wire::Snapshot* const snapshot = world.snapshot();
    const Scene& scene = prepared.scene;
    const auto in = [&](const auto& list) {
        const auto found =
            std::ranges::find_if(list, [&](const auto& item) { return item.sound.path == path; });
        return found == list.end() ? nullptr : &*found;
    };
    if (const Crowd* const crowd = in(scene.crowds)) {
        explain_crowd(*crowd, prepared, report, world, out);
        return;
    }
    Chain chain(scene, report, world, path, *out.add_explanations());
    if (const Bed* const bed = in(scene.beds)) {
        chain.add_own(bed->sound);
        finish_stem(chain, bed->sound, bed->stem, scene, report);
    } else if (const Emitter* const emitter = in(scene.emitters)) {
        explain_emitter(*emitter, scene, report, snapshot ? snapshot->character : Vec3{}, chain);
    } else if (const Caller* const caller = in(scene.callers)) {
        explain_caller(*caller, scene, report, snapshot, chain);
    }
}

}  // namespace roomtone
