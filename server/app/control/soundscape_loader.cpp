#include "app/control/soundscape_loader.h"

#include <numbers>

namespace roomtone {
namespace {

/// Positions that keep moving would otherwise make a new cue in every frame.
constexpr Seconds between_moves{1};
/// In Source's units: how far from the listener `position random` is.
constexpr double random_distance = 36;

ClipRequest request_for(const SoundscapePart& part, const Soundscape::Wave& wave) {
    // Two ways of spelling one wave must give the same clip, for its loop to be shared.
    return {folded(wave.file),
            part.position || part.sound->anywhere ? ClipChannels::mono : ClipChannels::separate,
            !part.sound->every};
}

}  // namespace

SoundscapeLoader::SoundscapeLoader(const Scene& scene, Router& router, std::uint64_t seed, PlayLoader& clips,
                                   Submit submit, PlayLoader::Warn warn)
    : scene_(&scene),
      seed_(seed),
      clips_(clips),
      router_(&router),
      submit_(std::move(submit)),
      warn_(std::move(warn)),
      activations_(scene.soundscapes.size()) {}

void SoundscapeLoader::move_to(const Scene& scene, Router& router, const Continuity& continuity,
                               bool edited) {
    scene_ = &scene;
    router_ = &router;
    std::vector<std::uint32_t> activations(scene.soundscapes.size());
    continuity.soundscapes.copy(activations_, activations);
    activations_ = std::move(activations);
    const auto earlier = std::exchange(wish_.soundscape, continuity.soundscapes.of(wish_.soundscape));
    outdated_ = outdated_ || (earlier && (edited || !wish_.soundscape || (job_ && job_->awaited > 0)));
    job_.reset();
}

void SoundscapeLoader::follow(const SoundscapeWish& wish, Seconds now) {
    const bool only_moved = wish.soundscape == wish_.soundscape && wish.run == wish_.run;
    if (!std::exchange(outdated_, false) &&
        (wish == wish_ || (only_moved && now - wished_at_ < between_moves))) {
        return;
    }
    wish_ = wish;
    wished_at_ = now;
    job_.reset();
    if (!wish.soundscape) {
        submit_(SoundscapeCue{.wish = wish});
        return;
    }
    const SoundscapeId id = *wish.soundscape;
    activations_[index_of(id)] += only_moved ? 0 : 1;
    const Random random(seed_, fmt::format("soundscape.{}.{}", folded(scene_->soundscapes[id].name),
                                           activations_[index_of(id)]));
    job_ = std::make_shared<Job>(Job{wish, random});
    job_->parts = parts_of(id, scene_->soundscapes, wish.positions, job_->random);
    load(job_);
}

void SoundscapeLoader::load(const std::shared_ptr<Job>& job) {
    for (const SoundscapePart& part : job->parts) {
        for (const Soundscape::Wave& wave : part.sound->waves) {
            job->clips[request_for(part, wave)];
        }
    }
    job->awaited = job->clips.size() + 1;
    for (const auto& entry : job->clips) {
        clips_.fetch(entry.first, [this, request = entry.first,
                                   wanted = std::weak_ptr(job)](const auto& clip) {
            if (!clip) {
                warn_(fmt::format("a soundscape cannot play {}: {}", in_quotes(request.file), clip.error()));
            }
            if (const std::shared_ptr<Job> waiting = wanted.lock()) {
                waiting->clips.at(request) = clip.value_or(nullptr);
                count_down(*waiting);
            }
        });
    }
    count_down(*job);
}

void SoundscapeLoader::count_down(Job& job) {
    if (--job.awaited > 0) {
        return;
    }
    SoundscapeCue cue{.wish = job.wish, .fade = scene_->soundscapes[*job.wish.soundscape].fade};
    for (const SoundscapePart& part : job.parts) {
        if (part.sound->every) {
            add_random_sound(part, job, cue);
        } else {
            add_loop(part, job, cue);
        }
    }
    submit_(std::move(cue));
}

Playback SoundscapeLoader::playback_of(const SoundscapePart& part, const Soundscape::Wave& wave,
                                       const Job& job) {
    const Soundscape::Sound& sound = *part.sound;
    const auto route = router_->lasting_route({.file = wave.file,
                                               .channel = std::string(SoundTraits{}.channel),
                                               .sound_level = sound.level.middle()});
    const bool dry = sound_characters_of(wave.file).contains('#');
    // What has no place of its own is wherever the listener is, with no wall between.
    return {.clip = job.clips.at(request_for(part, wave)),
            .position = part.position,
            .falloff = {.law = sound.radius > 0 ? Falloff::Law::radius : Falloff::Law::sound_level,
                        .full_within = sound.radius},
            .send = {dry ? 0.0F : 1.0F},
            .route = route.value_or(&no_groups),
            .zoning = {part.position && !sound.anywhere ? Zoning::By::position : Zoning::By::exemption}};
}

void SoundscapeLoader::add_loop(const SoundscapePart& part, Job& job, SoundscapeCue& cue) {
    const Soundscape::Sound& sound = *part.sound;
    Playback loop = playback_of(part, sound.waves.front(), job);
    loop.gain = {static_cast<float>(std::min(sound.volume.draw(job.random) * part.volume, 1.0))};
    loop.pitch = pitch_of_percent(sound.pitch.draw(job.random));
    loop.falloff.sound_level = std::floor(sound.level.draw(job.random));
    if (loop.clip && loop.gain.value > 0) {
        cue.loops.push_back({std::move(loop), sound.pitch,
                             sound.anywhere
                                 ? std::optional(Around{random_distance * scene_->world.axes.inch(),
                                                        job.random.between(0, 2 * std::numbers::pi)})
                                 : std::nullopt});
    }
}

void SoundscapeLoader::add_random_sound(const SoundscapePart& part, Job& job, SoundscapeCue& cue) {
    const Soundscape::Sound& sound = *part.sound;
    RandomSound sounds{.every = *sound.every,
                       .volume = {sound.volume.low * part.volume, sound.volume.high * part.volume},
                       .pitch = sound.pitch,
                       .level = sound.level,
                       .distance = sound.anywhere ? random_distance * scene_->world.axes.inch() : 0,
                       .random = Random(job.random.next(), sound.waves.front().file)};
    for (const Soundscape::Wave& wave : sound.waves) {
        sounds.choices.push_back(playback_of(part, wave, job));
    }
    cue.random_sounds.push_back(std::move(sounds));
}

}  // namespace roomtone
