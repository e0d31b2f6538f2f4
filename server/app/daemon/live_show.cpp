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
    ports.revised = std::bind_front(&FlightRecorder::revised, &recorder_);
    return ports;
}

void LiveShow::part_with(std::uint64_t socket) {
    recorder_.parted(socket);
    controller_.part_with(socket);
}

void LiveShow::tick(Seconds now) {
    // Counted first, so that every input before these blocks has come back.
    const std::uint64_t blocks = audio_.blocks();
    audio_.inputs().tidy(std::bind_front(&FlightRecorder::applied, &recorder_));
    timekeeper_.tick(now);
    controller_.tick(now);
    recorder_.tick(now, blocks);

    Monitor& monitor = tuner_.monitor();
    audio_.tap(monitor.wants_audio(), std::bind_front(&Monitor::hear, &monitor));
    tuner_.tick(now);
    variables_.tick(now);
}

void LiveShow::close() {
    recorder_.closing();
    controller_.close();
    variables_.flush();
}

}  // namespace roomtone
