#include "app/daemon/live_show.h"

namespace roomtone {

LiveShow::LiveShow(std::vector<LoadedScene> scenes, const Controller::Options& options,
                   Surroundings surroundings)
    : audio_(options.layout),
      recorder_(scenes, options, std::move(surroundings.record)),
      controller_(std::move(scenes), options, recorded(std::move(surroundings.control))),
      timekeeper_(controller_, std::move(surroundings.wall_clock)),
      variables_(controller_, surroundings.variables_folder, surroundings.tuning),
      tuner_(controller_, recorded(std::move(surroundings.tuning)),
             [this] { return recorder_.recording(); }) {
    tuner_.watch_files();
}

Ports LiveShow::recorded(Ports ports) {
    ports.submit = [this](SceneInput input) { return audio_.inputs().push(std::move(input)); };
    ports.witness = std::bind_front(&FlightRecorder::message, &recorder_);
    ports.run_load = [this, run = std::move(ports.run_load)](PlayLoader::Load load, auto done) {
        run(std::move(load), [this, done = std::move(done)](Result<LoadedClip> clip) {
            recorder_.loaded();
            done(std::move(clip));
        });
    };
    ports.wish = [this, read = std::move(ports.wish)](Stage& stage) {
        const std::optional<SoundscapeWish> wish = read(stage);
        recorder_.wish(wish);
        return wish;
    };
    return ports;
}

TuningPorts LiveShow::recorded(TuningPorts ports) {
    ports.revised = [this](SceneId scene, const Revision& revision) {
        ++reloads_;
        recorder_.revised(scene, revision);
    };
    ports.has_room = [this]() -> Result<> {
        if (is_backed_up()) {
            return failure("the audio thread has stopped, and {} versions of the scene already wait for it",
                           audio_.inputs().stages());
        }
        return {};
    };
    return ports;
}

/// Each version that waits is a whole stage. While blocks are made, a burst of them is gone in a moment.
bool LiveShow::is_backed_up() {
    constexpr std::size_t most_stages = 8;
    return audio_.inputs().stages() >= most_stages && pulse_.silent_for() > Seconds{0.25};
}

void LiveShow::part_with(std::uint64_t socket) {
    recorder_.parted(socket);
    controller_.part_with(socket);
}

void LiveShow::tick(Seconds now) {
    // Counted first, so that every input before these blocks has come back.
    const std::uint64_t blocks = audio_.blocks();
    pulse_.beat(now, blocks);
    audio_.inputs().tidy(std::bind_front(&FlightRecorder::applied, &recorder_));
    timekeeper_.tick(now);
    controller_.tick(now);
    recorder_.tick(now, blocks);

    Monitor& monitor = tuner_.monitor();
    audio_.tap(monitor.wants_audio(), std::bind_front(&Monitor::hear, &monitor));
    // Files that are saved meanwhile are noticed afterwards.
    if (!is_backed_up()) {
        tuner_.tick(now);
    }
    variables_.tick(now);
}

void LiveShow::cap_voices(std::size_t most) {
    recorder_.capped(most);
    audio_.inputs().cap_voices(most);
}

void LiveShow::close() {
    recorder_.closing();
    controller_.close();
    variables_.flush();
}

}  // namespace roomtone
