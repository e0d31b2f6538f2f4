#include "bank/textures/throat.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace roomtone::bank {
namespace {

/// The rate of change of the air flow between the vocal folds.
class Glottis {
public:
    explicit Glottis(const Throat& throat) : throat_(throat), open_share_(0.78 - 0.36 * throat.effort) {}

    double operator()(double hertz, Random& random) {
        const double step = hertz * haste_ / sample_rate;
        phase_ += step;
        if (phase_ >= 1) {
            phase_ -= 1;
            begin_cycle(random);
        }
        // The flow swells as t² - t³ while they are open, and stops dead as they meet.
        const double t = phase_ / open_share_;
        double pulse = t < 1 ? t * (2 - 3 * t) : 0;
        // Rounding that corner over two samples keeps a scream from aliasing.
        if (const double after = (phase_ - open_share_) / step; std::abs(after) < 1) {
            pulse -= std::copysign(0.5, after) * (1 - std::abs(after)) * (1 - std::abs(after));
        }
        return strength_ * pulse + throat_.breath * hiss(random) * (t < 1 ? 1 : 0.3);
    }

private:
    void begin_cycle(Random& random) {
        odd_cycle_ = !odd_cycle_;
        haste_ = 1 + throat_.jitter * hiss(random);
        strength_ = (1 + 3 * throat_.jitter * hiss(random)) * (odd_cycle_ ? 1 - throat_.doubling : 1);
    }

    Throat throat_;
    double open_share_;
    double phase_ = 0;
    double haste_ = 1;
    double strength_ = 1;
    bool odd_cycle_ = false;
};

/// A tube with three resonances that the tongue and jaw move, and higher ones that they do not.
class Tract {
public:
    explicit Tract(const Throat& throat) : size_(throat.size), widening_(1 + throat.effort) {
        for (const double hertz : {500, 1500, 2500, 3400, 4400, 5500, 6600, 7800}) {
            resonances_.push_back(Filter::resonance(hertz / size_, 60'000 / (hertz * widening_)));
        }
    }

    void shape(const Formants& formants) {
        for (std::size_t i = 0; i < formants.size(); ++i) {
            const double hertz = formants[i] / size_;
            resonances_[i].tune(hertz, hertz / (widening_ * (70 + 0.03 * hertz)));
        }
    }

    double operator()(double sample) {
        for (Filter& resonance : resonances_) {
            sample = resonance(sample);
        }
        return sample;
    }

private:
    double size_;
    double widening_;
    std::vector<Filter> resonances_;
};

/// Moves for one tuning's time. The valves are quick, the tongue slower, and the pitch slowest.
void glide(Gesture& pose, const Gesture& target) {
    const auto follow = [](double& value, double goal, double seconds) {
        value += (goal - value) * seconds_in(frames_per_tuning) / seconds;
    };
    for (std::size_t i = 0; i < pose.formants.size(); ++i) {
        follow(pose.formants[i], target.formants[i], 0.028);
    }
    follow(pose.voicing, target.voicing, 0.014);
    follow(pose.aspiration, target.aspiration, 0.014);
    follow(pose.friction, target.friction, 0.008);
    follow(pose.friction_hertz, target.friction_hertz, 0.005);
    follow(pose.pitch, target.pitch, 0.06);
}

/// The pose at each tuning, from silence back to silence.
std::vector<Gesture> poses_of(std::span<const Gesture> gestures) {
    std::vector<Gesture> poses;
    Gesture pose{.formants = gestures.front().formants, .voicing = 0, .pitch = 0.85 * gestures.front().pitch};
    const auto move_to = [&](const Gesture& target) {
        for (std::size_t frame = 0; frame < frames_in(target.seconds); frame += frames_per_tuning) {
            poses.push_back(pose);
            glide(pose, target);
        }
    };
    std::ranges::for_each(gestures, move_to);
    move_to({.seconds = 0.12, .formants = pose.formants, .voicing = 0, .pitch = 0.85 * pose.pitch});
    return poses;
}

}  // namespace

Signal utter(const Throat& throat, std::span<const Gesture> gestures, Random& random) {
    const std::vector<Gesture> poses = poses_of(gestures);
    const std::size_t frames = poses.size() * frames_per_tuning;
    const double unsteadiness = 0.012 + 0.02 * throat.effort;
    const Signal waver = drift(frames, 13, 1 - unsteadiness, 1 + unsteadiness, random);
    const Signal flutter = drift(frames, 140, -throat.roughness, throat.roughness, random);
    Glottis glottis(throat);
    Tract tract(throat);
    // A real tract has resonances without end, whose skirts lift the treble, and so does effort.
    const double lift = sample_rate / (2 * std::numbers::pi * (1300 - 700 * throat.effort));
    double last_buzz = 0;
    Filter teeth = Filter::bandpass(4000, 2);

    return levelled(synthesise(frames, [&](double, std::size_t frame) {
        const Gesture& pose = poses[frame / frames_per_tuning];
        if (frame % frames_per_tuning == 0) {
            tract.shape(pose.formants);
            teeth.tune(pose.friction_hertz);
        }
        const double hertz = throat.pitch * pose.pitch * waver[frame] * (1 + 0.07 * flutter[frame]);
        const double buzz = glottis(hertz, random) * pose.voicing * (1 + flutter[frame]);
        const double air = hiss(random);
        const double edge = lift * (buzz - std::exchange(last_buzz, buzz));
        return tract(buzz + edge + 0.5 * pose.aspiration * air) + pose.friction * teeth(air);
    }));
}

}  // namespace roomtone::bank
