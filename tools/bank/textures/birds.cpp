#include "bank/textures/birds.h"

#include <algorithm>

namespace roomtone::bank {
namespace {

/// One breath through the syrinx. Its pitch follows a parabola through three points.
struct Note {
    double seconds = 0.1;
    std::array<double, 3> hertz{3000, 3000, 3000};
    double buzz_hertz = 60;
    double buzz = 0.004;  ///< How far a fast tremor of the membranes moves the pitch, as a share of it.
    double overtone = 0.03;
};

/// Notes in a row.
class Song {
public:
    explicit Song(Random& random) : random_(&random) {}

    void sing(const Note& note, double rest, double gain = 1) {
        const std::size_t frames = frames_in(note.seconds * random_->between(0.94, 1.06));
        const double tuning = random_->between(0.985, 1.015);
        const Signal pressure = drift(frames, 45, 0.55, 1, *random_);
        double turns = 0;
        const auto sample = [&](double t, std::size_t frame) {
            const double contour = note.hertz[0] * (1 - t) * (1 - 2 * t) + note.hertz[1] * 4 * t * (1 - t) +
                                   note.hertz[2] * t * (2 * t - 1);
            const double tremor = sine(note.buzz_hertz * seconds_in(frame));
            // More air makes the note both louder and sharper.
            turns += contour * (tuning + note.buzz * tremor + 0.02 * pressure[frame]) / sample_rate;
            const double tone = sine(turns) + note.overtone * (sine(2 * turns) + 0.4 * sine(3 * turns));
            return tone * pressure[frame] * (1 + 4 * note.buzz * tremor) * swell(t, 0.2, 0.35);
        };
        add_at(samples_, time_, synthesise(frames, sample), gain);
        time_ += seconds_in(frames) + rest * random_->between(0.9, 1.1);
    }

    /// The same note several times, growing louder, while its pitch moves by `slide` in all.
    void repeat(Note note, int times, double rest, double slide = 0) {
        for (int count = 1; count <= times; ++count) {
            sing(note, rest, 0.3 + 0.7 * ease(2.0 * count / times));
            std::ranges::for_each(note.hertz, [&](double& hertz) { hertz *= 1 + slide / times; });
        }
    }

    [[nodiscard]] const Signal& samples() const noexcept { return samples_; }

private:
    Random* random_;
    Signal samples_;
    double time_ = 0;
};

Note any_note(double seconds, double hertz, double span, Random& random) {
    Note note{.seconds = seconds};
    std::ranges::generate(note.hertz, [&] { return hertz * (1 + span * hiss(random)); });
    return note;
}

/// Low fluted notes, and a thin twitter to end.
void thrush(Song& song, Random& random) {
    for (int notes = count_between(3, 5, random); notes > 0; --notes) {
        const double seconds = random.between(0.1, 0.28);
        Note note = any_note(seconds, random.between(1900, 3000), 0.12, random);
        note.buzz_hertz = random.between(25, 70);
        note.buzz = chance(0.35, random) ? 0.05 : 0.004;
        song.sing(note, 0.05);
    }
    const Note twitter = any_note(0.035, random.between(5000, 6500), 0.18, random);
    for (int notes = count_between(3, 7, random); notes > 0; --notes) {
        song.sing(twitter, 0.025, 0.3);
    }
}

/// Long falling slurs, then quick rising ones.
void cardinal(Song& song, Random& random) {
    const double top = random.between(3400, 4600);
    song.repeat({0.24, {top, 0.62 * top, 0.48 * top}}, count_between(2, 3, random), 0.13);
    song.repeat({0.08, {0.45 * top, 0.55 * top, 0.9 * top}}, count_between(3, 6, random), 0.07);
}

/// Trills that step down the scale into a flourish.
void finch(Song& song, Random& random) {
    double top = random.between(5500, 6800);
    for (const double seconds : {0.035, 0.05, 0.06}) {
        song.repeat({seconds, {top, 0.7 * top, 0.62 * top}}, count_between(4, 7, random), 0.035, -0.06);
        top *= 0.82;
    }
    song.sing({0.18, {top, 1.5 * top, 0.8 * top}, 90, 0.06}, 0);
}

/// Two notes, see-sawing.
void tit(Song& song, Random& random) {
    const Note high = any_note(0.09, random.between(4600, 5800), 0.06, random);
    const Note low = any_note(0.13, random.between(3100, 3700), 0.03, random);
    for (int pairs = count_between(3, 5, random); pairs > 0; --pairs) {
        song.sing(high, 0.04, 0.7);
        song.sing(low, 0.11);
    }
}

/// Harsh chirps, unevenly spaced.
void sparrow(Song& song, Random& random) {
    const double top = random.between(3800, 4700);
    for (int chirps = count_between(2, 4, random); chirps > 0; --chirps) {
        song.sing({0.04, {0.7 * top, 1.1 * top, top}, 250, 0.04, 0.12}, 0.01, 0.7);
        song.sing({0.09, {0.85 * top, top, 0.68 * top}, 310, 0.07, 0.12}, random.between(0.18, 0.42));
    }
}

/// A tumble of notes, no two alike.
void warbler(Song& song, Random& random) {
    for (int notes = count_between(9, 15, random); notes > 0; --notes) {
        const double seconds = octaves_between(0.04, 0.14, random);
        Note note = any_note(seconds, octaves_between(2500, 5200, random), 0.22, random);
        note.buzz_hertz = random.between(70, 160);
        note.buzz = chance(0.25, random) ? 0.08 : 0.004;
        song.sing(note, 0.035, random.between(0.35, 1));
    }
}

}  // namespace

Signal birdsong(Random& random) {
    Song song(random);
    void (*const bird)(Song&, Random&) =
        one_of(std::array{thrush, cardinal, finch, tit, sparrow, warbler}, random);
    bird(song, random);
    return song.samples();
}

}  // namespace roomtone::bank
