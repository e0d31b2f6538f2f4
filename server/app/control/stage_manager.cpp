#include "app/control/stage_manager.h"

#include <ranges>

#include "core/base/text.h"

namespace roomtone {
namespace {

using wire::Driver;

constexpr Seconds fade_after_hold{1};

Playback playback_of(const wire::Play& play, double metre) {
    const auto falloff = [&](std::size_t i) {
        return play.falloff.empty() ? default_falloff.at(i) * metre : play.falloff[i];
    };
    const std::optional<double> level = play.sound.sound_level;
    return {.position = play.position,
            .falloff = {level && play.falloff.empty() ? Falloff::Law::sound_level : Falloff::Law::taper,
                        falloff(0), falloff(1), level.value_or(normal_sound_level)},
            .gain = play.gain,
            .send = play.send,
            .pitch = play.pitch,
            .zoning = {play.position && !play.ignore_zones ? Zoning::By::position : Zoning::By::exemption}};
}

/// Whether a soundscape's sounds would be in the same groups.
bool same_rules(const Desk& a, const Desk& b) {
    const auto filters = [](const Desk& desk) {
        return [&desk](const MixRule& rule) {
            return std::tie(desk.groups[rule.group].name, rule.path, rule.entity_class, rule.channel,
                            rule.min_level, rule.max_level, rule.by_name_only, rule.ducked, rule.ducks,
                            rule.priority);
        };
    };
    return std::ranges::equal(a.rules, b.rules, {}, filters(a), filters(b));
}

bool same_names(const wire::Snapshot& a, const wire::Snapshot& b) {
    const auto same_kind = [](const wire::Population& x, const wire::Population& y) {
        return x.kind == y.kind && x.state == y.state;
    };
    return std::ranges::equal(std::views::keys(a.variables), std::views::keys(b.variables)) &&
           std::ranges::equal(a.populations, b.populations, same_kind);
}

}  // namespace

StageManager::StageManager(SceneId id, std::shared_ptr<Edition> edition, std::uint64_t seed,
                           const Ports& ports, const Variables& variables, NoteUnknown note_unknown)
    : id_(id),
      ports_(ports),
      variables_(variables),
      edition_(std::move(edition)),
      frames_(std::make_unique<FrameBuilder>(edition_->scene(), seed, std::move(note_unknown))),
      zones_(edition_->scene()),
      plays_(edition_->scene().world.sounds, ports.run_load, ports.warn),
      soundscapes_(edition_->scene(), edition_->router, seed, plays_,
                   std::bind_front(&StageManager::submit, this), ports.warn) {
    ports_.stream(std::move(edition_->feeds));
    submit(StageChange{edition_->stage});
}

void StageManager::observe(wire::Snapshot snapshot, Driver driver, bool new_game, Seconds now) {
    const Driver before = std::exchange(driver_, driver);
    const bool changes_hands = new_game || driver != before;
    vocabulary_ += changes_hands || !same_names(snapshot, *snapshot_) ? 1 : 0;
    snapshot_ = std::move(snapshot);
    WorldFrame frame = completed(frames_->build(*snapshot_, changes_hands, now));
    // The room has been listening all along, so tails ring on and each signal takes its time.
    if (driver != before && before != Driver::nobody) {
        frame.arrival = Arrival::travelled;
    }
    submit(std::move(frame));
}

void StageManager::hold() {
    driver_ = Driver::held;
    if (edition_->scene().alone.holds) {
        // Nobody is left to end a pause or a movement.
        snapshot_->paused = false;
        snapshot_->velocity = {};
        for (wire::Object& object : snapshot_->objects) {
            object.velocity = {};
        }
        submit(completed(frames_->describe(*snapshot_)));
    }
}

void StageManager::fade_out() {
    if (std::exchange(driver_, Driver::nobody) != Driver::nobody) {
        submit(FadeOut{fade_after_hold});
    }
}

void StageManager::follow_variables() {
    if (driver_ != Driver::nobody && variable_values() != told_variables_) {
        submit(completed(frames_->describe(*snapshot_)));
    }
}

std::optional<Variables::Value> StageManager::variable(const std::string& name) const {
    return snapshot() ? variables_.value_of(name, edition_->scene(), *snapshot_, driver_) : std::nullopt;
}

std::vector<std::optional<double>> StageManager::variable_values() const {
    const Scene& scene = edition_->scene();
    std::vector<std::optional<double>> values(scene.variables.size());
    std::ranges::transform(scene.variables, values.begin(), [&](const std::string& name) {
        const auto value = variables_.value_of(name, scene, *snapshot_, driver_);
        return value ? std::optional(value->number) : std::nullopt;
    });
    return values;
}

WorldFrame StageManager::completed(WorldFrame frame) {
    frame.state.variables = told_variables_ = variable_values();
    return frame;
}

void StageManager::play(const wire::Play& play, Seconds now, const Conclude& conclude) {
    if (!play.event.empty()) {
        conclude(
            frames_->shot_of(play, now).and_then([&](const EventShot& shot) { return submit_shot(shot); }));
        return;
    }
    if (const auto route = edition_->router.route(play.sound); !route) {
        conclude(failure(route));
        return;
    }
    Playback shot = playback_of(play, edition_->scene().world.axes.metre);
    shot.reverb = frames_->objects().reverb_of(play.rays, play.position.value_or(Vec3{}));
    const ClipRequest request{play.sound.file, play.position ? ClipChannels::mono : ClipChannels::separate};
    plays_.fetch(request, [=, this, sound = play.sound](const auto& clip) mutable {
        conclude(clip.and_then([&](const std::shared_ptr<const Clip>& loaded) {
            shot.clip = loaded;
            // The scene may have changed while the file was read.
            return edition_->router.lasting_route(sound).and_then([&](const Route* route) {
                shot.route = route;
                return submit_shot(std::move(shot));
            });
        }));
    });
}

Result<std::optional<RoomMix>> StageManager::own_room_of(const wire::Object& asked) const {
    const Scene& scene = edition_->scene();
    const ObjectSensors& objects = frames_->objects();
    const auto emitter = frames_->emitter_named(asked.id);
    const std::optional<OwnReverb>* const known = objects.reverb_of(asked.id);
    if (!asked.id.empty() && !emitter && !known) {
        return failure("there is no emitter or object {}", in_quotes(asked.id));
    }

    const ZoneMap& zones = zones_.map();
    const std::optional<Vec3> position = asked.position ? asked.position : objects.position_of(asked.id);
    const auto reverb_at = [&](Vec3 point) { return zones.home_at(point).reverb.value_or(automatic_reverb); };
    ReverbId of_zone = position ? reverb_at(*position) : automatic_reverb;
    if (emitter && !asked.position) {
        const auto& [x, y, z] = scene.emitters[*emitter].position;
        const Zoning zoning = scene.emitters[*emitter].sound.zoning;
        of_zone = zoning.by == Zoning::By::name ? zones[zoning.named].reverb.value_or(automatic_reverb)
                                                : automatic_reverb;
        if (zoning.by == Zoning::By::position) {
            const Signals signals = edition_->stage->report().signals;
            of_zone = reverb_at({x.at(signals), y.at(signals), z.at(signals)});
        }
    }
    if (of_zone != automatic_reverb) {
        return RoomMix{of_zone, scene.reverbs[of_zone].acoustics(scene.world.axes), 1};
    }
    const std::optional<OwnReverb> of_rays =
        asked.rays.size() == 0 && known ? *known
                                        : objects.reverb_of(asked.rays, asked.position.value_or(Vec3{}));
    return of_rays ? std::optional(RoomMix{automatic_reverb, {of_rays->tail}, 1}) : std::nullopt;
}

void StageManager::tick(Seconds now, bool playing) {
    flush_zones();
    if (const auto wish = playing ? ports_.wish(*edition_->stage) : std::nullopt) {
        soundscapes_.follow(*wish, now);
    }
    std::erase_if(old_editions_, [](const auto& edition) { return edition->stage.use_count() == 1; });
    std::erase_if(old_clips_, [](const auto& clip) { return clip.use_count() == 1; });
}

void StageManager::replace(std::shared_ptr<Edition> edition, PlayLoader::Reloaded clips) {
    const std::shared_ptr<Edition> old =
        old_editions_.emplace_back(std::exchange(edition_, std::move(edition)));
    const Scene& scene = edition_->scene();
    Stage& stage = *edition_->stage;

    auto continuity = std::make_shared<Continuity>(old->stage->prepared(), stage.prepared());
    continuity->link_routes(old->scene().routes, scene.desk, edition_->router.routes());
    continuity->link_routes(old->router.routes(), scene.desk, edition_->router.routes());

    // The new stage is given the world now, while it is still this thread's.
    zones_.rebuild(scene, ports_.warn);
    zones_.flush([&](Input changes) {
        stage.apply(changes);
        return true;
    });
    frames_ = std::make_unique<FrameBuilder>(scene, std::move(*frames_));
    ++vocabulary_;
    if (snapshot_) {
        stage.recall(completed(frames_->describe(*snapshot_)));
    }

    for (const auto& [key, clip] : old->stock.clips) {
        if (const auto kept = edition_->stock.clips.find(key);
            kept == edition_->stock.clips.end() || kept->second != clip) {
            old_clips_.insert(clip);
        }
    }
    const std::vector<std::shared_ptr<const Clip>> replaced =
        plays_.renew(scene.world.sounds, std::move(clips));
    old_clips_.insert(replaced.begin(), replaced.end());
    soundscapes_.move_to(scene, edition_->router, *continuity,
                         !replaced.empty() || old->texts.others != edition_->texts.others ||
                             !same_rules(old->scene().desk, scene.desk));

    ports_.stream(std::move(edition_->feeds));
    submit(StageChange{edition_->stage, std::move(continuity)});
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the scene plays.
bool StageManager::submit(Input input) {
    return ports_.submit({id_, std::move(input)});
}

Result<> StageManager::submit_shot(Input shot) {
    if (driver_ == Driver::nobody) {
        return failure("nothing is heard until a game sends a snapshot for this scene");
    }
    if (!submit(std::move(shot))) {
        return failure("{} plays are already queued, which is the limit", limits::waiting_plays);
    }
    return {};
}

}  // namespace roomtone
