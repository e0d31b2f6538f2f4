#pragma once

#include "app/control/timekeeper.h"
#include "app/daemon/audio_loop.h"
#include "app/record/flight_recorder.h"
#include "app/tune/tuner.h"
#include "app/tune/variable_store.h"

namespace roomtone {

/// All of live play but its threads, sockets, device and clock.
class LiveShow {
public:
    struct Surroundings {
        /// Its `submit`, `wish` and `witness` are filled in here.
        Ports control;
        /// So is its `revised`.
        TuningPorts tuning;
        /// Takes the whole run's recording, piece by piece. It may be empty.
        std::function<void(std::string)> record;
        WallClock wall_clock;
        /// Where lasting variables are kept. No other daemon may use it. Empty for nowhere.
        std::filesystem::path variables_folder;
    };

    LiveShow(std::vector<LoadedScene> scenes, const Controller::Options& options, Surroundings surroundings);

    /// Audio thread. All else is the control thread's.
    void render(Block& out) noexcept { audio_.render(out); }

    [[nodiscard]] Controller& controller() noexcept { return controller_; }
    void part_with(std::uint64_t socket);
    /// Call it often.
    void tick(Seconds now);
    /// Fades out for good.
    void close();

private:
    [[nodiscard]] Ports recorded(Ports ports);
    [[nodiscard]] TuningPorts recorded(TuningPorts ports);

    AudioLoop audio_;
    FlightRecorder recorder_;
    Controller controller_;
    Timekeeper timekeeper_;
    VariableStore variables_;
    Tuner tuner_;
};

}  // namespace roomtone
