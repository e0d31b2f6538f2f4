#include "bank/textures/vehicles.h"

#include <algorithm>
#include <numeric>

#include "bank/textures/oscillator.h"
#include "bank/textures/resonators.h"

namespace roomtone::bank {
namespace {

/// What a listener hears of a source that drives past at `speed`, `gap` metres away. The Doppler
/// shift and the sweep of the road's reflection both come from the changing delays.
Signal drive_past(const Signal& source, double speed, double gap) {
    const double seconds = seconds_in(source.size());
    const auto emitted = [&](double time) -> double {
        const double position = std::max(0.0, time * sample_rate);
        const std::size_t frame = std::min(static_cast<std::size_t>(position), source.size() - 2);
        return source[frame] + (source[frame + 1] - source[frame]) * (position - static_cast<double>(frame));
    };
    Filter air = Filter::lowpass(8000);
    return synthesise(source.size(), [&](double progress, std::size_t frame) {
        const double along = speed * seconds * (progress - 0.5);
        const double distance = std::sqrt(gap * gap + along * along);
        if (frame % frames_per_tuning == 0) {
            air.tune(1200 + 3800 * gap / distance);
        }
        const double time = progress * seconds - (distance - gap) / speed_of_sound;
        const double detour = 1.2 / distance / speed_of_sound;
        const double heard = emitted(time) + 0.18 * emitted(time - detour);
        return air(heard) * gap / distance * swell(progress, 0.3, 0.3);
    });
}

/// Two diaphragms about a third apart, as most cars have, behind flares that ring near `flare`.
class Horn {
public:
    Horn(double pitch, double flare, Random& random)
        : pitch_(pitch),
          third_(random.between(1.19, 1.27)),
          low_(diaphragm(pitch, flare, random)),
          high_(diaphragm(pitch * third_, flare, random)) {}

    Signal blow(double seconds, Random& random) {
        const Signal flutter = drift(frames_in(seconds), 40, 0.997, 1.003, random);
        return synthesise(flutter.size(), [&](double progress, std::size_t frame) {
            // The diaphragms run flat while they start and stop.
            const double drive = swell(progress, 0.02 / seconds, 0.05 / seconds);
            const double hertz = pitch_ * (0.94 + 0.06 * drive);
            return (low_(hertz * flutter[frame]) + 0.8 * high_(hertz * third_ / flutter[frame])) * drive;
        });
    }

private:
    static Oscillator diaphragm(double pitch, double flare, Random& random) {
        return {static_cast<int>(9000 / pitch), random, [&](int harmonic) {
                    const double detuning = 3 * (harmonic * pitch / flare - 1);
                    return random.between(0.6, 1) * (1.0 / harmonic + 0.5 / (1 + detuning * detuning)) /
                           (1 + std::pow(harmonic * pitch / 4500, 4));
                }};
    }

    double pitch_;
    double third_;
    Oscillator low_;
    Oscillator high_;
};

Horn car_horn(Random& random) {
    const double pitch = random.between(340, 450);
    return {pitch, random.between(1900, 3000), random};
}

}  // namespace

Signal motor(const Signal& rpm, Random& random) {
    // Each firing rings the exhaust pipe, which is open at one end and so has odd modes.
    const double pipe = random.between(45, 75);
    std::array<Signal, 4> cylinders;
    for (Signal& cylinder : cylinders) {
        // No two cylinders are alike, which gives the half orders between the firing tones.
        std::vector<Mode> modes;
        for (const double odd : {1, 3, 5, 7, 9, 13}) {
            modes.push_back(
                {pipe * odd, 0.06 / std::sqrt(odd), random.between(0.6, 1.2) * std::min(1.0, 4 / odd)});
        }
        cylinder = strike(modes);
        const Signal valve = strike({random.between(900, 1500), 0.012, 0.1}, plate_ratios, random);
        add_at(cylinder, 0.006, valve);
    }

    // Four cylinders fire twice in a turn.
    const double revolutions = std::accumulate(rpm.begin(), rpm.end(), 0.0) / (60 * sample_rate);
    const double firings_per_rpm = 4 * std::round(revolutions / 2) / revolutions / (60 * sample_rate);
    Signal sound;
    double due = 0.5;
    std::size_t fired = 0;
    for (std::size_t frame = 0; frame < rpm.size(); ++frame) {
        due += rpm[frame] * firings_per_rpm;
        if (due >= 1) {
            due -= 1;
            const double time = seconds_in(frame);
            add_at(sound, time, cylinders[fired++ % cylinders.size()], random.between(0.8, 1.1));
            add_at(sound, time, burst(0.025, Filter::bandpass(700, 0.6), random), rpm[frame] / 1500);
        }
    }
    return levelled(sound);
}

Signal passing_car(Random& random) {
    const std::size_t frames = frames_in(random.between(4.5, 6.5));
    const double speed = random.between(9, 17);
    const double rpm = random.between(1500, 2500);
    Signal car = motor(drift(frames, 0.5, 0.93 * rpm, 1.07 * rpm, random), random);
    // Air pumped out of the tread makes most of a moving car's noise.
    Filter tread = Filter::bandpass(random.between(700, 1050), 1.1);
    add_at(car, 0, synthesise(frames, [&](double, std::size_t) { return tread(hiss(random)); }), 0.6 * speed);
    return drive_past(car, speed, random.between(5, 11));
}

Signal horn(Random& random) {
    return car_horn(random).blow(0.63, random);
}

Signal honk(Random& random) {
    Horn trumpets = chance(0.2, random) ? Horn{random.between(170, 230), 1100, random} : car_horn(random);
    Signal blasts;
    double time = 0;
    for (int taps = count_between(0, 2, random); taps > 0; --taps) {
        add_at(blasts, time, trumpets.blow(random.between(0.11, 0.17), random));
        time = seconds_in(blasts.size()) + random.between(0.05, 0.1);
    }
    add_at(blasts, time, trumpets.blow(octaves_between(0.22, 1.1, random), random));
    return blasts;
}

Signal skid(Random& random) {
    const std::size_t frames = frames_in(random.between(0.9, 1.7));
    Filter road = Filter::bandpass(900, 0.7);
    Signal sound = synthesise(frames, [&](double, std::size_t) { return 1.5 * road(hiss(random)); });
    sound = filtered(sound, Filter::lowpass(4000));
    // Each tyre grips and slips about a thousand times a second, and never quite evenly.
    for (const double gain : {1.0, 0.6}) {
        const double pitch = random.between(800, 1300);
        const Signal slip = drift(frames, 400, 0.95, 1.05, random);
        const Signal load = drift(frames, 9, 0.95, 1.05, random);
        const Signal grip = drift(frames, 30, 0.2, 1, random);
        Oscillator tread(6, random, [](int harmonic) { return std::pow(harmonic, -1.6); });
        const auto squeal = [&](double progress, std::size_t frame) {
            return tread(pitch * slip[frame] * load[frame] * (1 - 0.2 * progress * progress)) * grip[frame];
        };
        add_at(sound, 0, synthesise(frames, squeal), gain);
    }
    return swelling(sound, 0.12, 0.2);
}

Signal clatter(Random& random) {
    const Signal blow =
        strike({octaves_between(130, 600, random), random.between(0.08, 0.25)}, plate_ratios, random);
    Signal axles = burst(0.08, Filter::bandpass(1200, 0.9), random);
    add_at(axles, 0, blow, 0.5);
    const Signal front = axles;
    const double delay = random.between(0.15, 0.3);
    add_at(axles, delay, front, random.between(0.3, 1));
    return axles;
}

Signal brake_squeal(Random& random) {
    const double hertz = random.between(3500, 7000);
    const Signal pressure = drift(frames_in(random.between(0.4, 1.5)), 9, 0.1, 1, random);
    double turns = 0;
    return synthesise(pressure.size(), [&](double progress, std::size_t frame) {
        turns += hertz * (1 + 0.025 * pressure[frame]) / sample_rate;
        return sine(turns) * pressure[frame] * swell(progress, 0.3, 0.3);
    });
}

}  // namespace roomtone::bank
