#pragma once

#include "app/control/timekeeper.h"
#include "app/daemon/audio_loop.h"
#include "app/daemon/pulse.h"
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
        /// So are its `revised` and `has_room`.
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
    /// The quietest voices past this many fade out. 0 lifts the cap.
    void cap_voices(std::size_t most);
    /// Fades out for good.
    void close();

    /// Any thread may read it.
    [[nodiscard]] const Pulse& pulse() const noexcept { return pulse_; }
    /// How many new versions of scenes there have been.
    [[nodiscard]] std::uint64_t reloads() const noexcept { return reloads_; }

private:
    [[nodiscard]] Ports recorded(Ports ports);
    [[nodiscard]] TuningPorts recorded(TuningPorts ports);
    [[nodiscard]] bool is_backed_up();

    Pulse pulse_;
    std::uint64_t reloads_ = 0;
    AudioLoop audio_;
    FlightRecorder recorder_;
    Controller controller_;
    Timekeeper timekeeper_;
    VariableStore variables_;
    Tuner tuner_;
};

}  // namespace roomtone
