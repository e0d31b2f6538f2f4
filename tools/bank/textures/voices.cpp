#include "bank/textures/voices.h"

#include <algorithm>

#include "bank/textures/throat.h"

namespace roomtone::bank {
namespace {

using Gestures = std::vector<Gesture>;

constexpr Formants ah{740, 1180, 2500};
constexpr Formants aa{680, 1650, 2450};
constexpr Formants eh{540, 1800, 2500};
constexpr Formants ee{300, 2200, 2900};
constexpr Formants ih{410, 1950, 2550};
constexpr Formants oh{500, 880, 2450};
constexpr Formants oo{330, 950, 2300};
constexpr Formants uh{520, 1400, 2450};
constexpr std::array vowels{ah, aa, eh, ee, ih, oh, oo, uh, uh};
constexpr std::array open_vowels{ah, ah, aa, eh, oh};

/// Where the formants point while the lips, the tip of the tongue or its back close the mouth.
constexpr Formants lips{250, 900, 2200};
constexpr Formants tip{260, 1700, 2650};
constexpr Formants back{270, 2000, 2350};

constexpr std::array consonants{
    Gesture{0.07, lips, 0.45},                 // m
    Gesture{0.06, tip, 0.45},                  // n
    Gesture{0.06, {350, 1100, 2800}, 0.6},     // l
    Gesture{0.06, {340, 1100, 1500}, 0.6},     // r
    Gesture{0.06, {300, 650, 2250}, 0.6},      // w
    Gesture{0.06, lips, 0.1},                  // b
    Gesture{0.05, tip, 0.1},                   // d
    Gesture{0.06, uh, 0, 0.5},                 // h
    Gesture{0.10, tip, 0, 0, 0.55, 6500},      // s
    Gesture{0.09, back, 0, 0, 0.6, 3200},      // sh
    Gesture{0.08, lips, 0, 0.05, 0.12, 5000},  // f
    Gesture{0.02, tip, 0, 0.5, 0.7, 4200},     // t
    Gesture{0.025, back, 0, 0.5, 0.7, 1900},   // k
    Gesture{0.015, lips, 0, 0.6, 0.5, 900},    // p
};

void add_consonant(Gestures& gestures, double pitch, Random& random) {
    Gesture consonant = one_of(consonants, random);
    consonant.pitch = pitch;
    // The briefest are the bursts of stops, and the mouth must shut before it can burst open.
    if (consonant.seconds < 0.03 && !gestures.empty()) {
        gestures.push_back({.seconds = 0.05, .formants = consonant.formants, .voicing = 0, .pitch = pitch});
    }
    gestures.push_back(consonant);
}

/// A held vowel, which climbs to its note and sags by `fall` as the breath runs out.
void add_cry(Gestures& gestures, double seconds, const Formants& from, const Formants& to, double fall,
             Random& random) {
    constexpr int steps = 12;
    const double crest = random.between(0.15, 0.5);
    for (int step = 0; step < steps; ++step) {
        const double progress = (step + 0.5) / steps;
        Gesture pose{.seconds = seconds / steps,
                     .voicing = swell(progress, 0.08, 0.35) * random.between(0.7, 1),
                     .aspiration = 0.2 * progress,
                     .pitch = 0.85 + 0.15 * ease(progress / crest) - fall * progress * progress * progress +
                              0.04 * hiss(random)};
        for (std::size_t i = 0; i < from.size(); ++i) {
            pose.formants[i] = std::lerp(from[i], to[i], progress * progress);
        }
        gestures.push_back(pose);
    }
}

/// A man or a woman, at ease.
Throat anyone(Random& random) {
    if (chance(0.5, random)) {
        return {.pitch = random.between(95, 140), .size = random.between(0.95, 1.05), .breath = 0.04};
    }
    return {.pitch = random.between(175, 235), .size = random.between(0.82, 0.89), .breath = 0.07};
}

/// The jaw drops when the voice is raised.
Formants gaping(Formants vowel) {
    vowel[0] *= 1.18;
    return vowel;
}

Signal wordless(const Throat& throat, double seconds, const Formants& from, Random& random) {
    Gestures gestures;
    const Formants& to = chance(0.5, random) ? uh : one_of(open_vowels, random);
    add_cry(gestures, seconds, from, to, random.between(0.12, 0.4), random);
    return utter(throat, gestures, random);
}

/// A throat with no control of its breath, which comes in heaves.
Signal heaving(Signal voice, Random& random) {
    const Signal heaves = drift(voice.size(), 7, 0.3, 1, random);
    std::ranges::transform(voice, heaves, voice.begin(), std::multiplies{});
    return voice;
}

Signal growl(Random& random) {
    const Throat throat{random.between(55, 105), random.between(1.15, 1.5), 0.7, 0.25, 0.22, 0.5, 0.7};
    const double seconds = random.between(0.8, 1.9);
    return wordless(throat, seconds, one_of(open_vowels, random), random);
}

Signal moan(Random& random) {
    const Throat throat{random.between(105, 175), random.between(1.05, 1.25), 0.35, 0.25, 0.05, 0.45, 0.35};
    return wordless(throat, random.between(1.2, 2.1), oh, random);
}

Signal shriek(Random& random) {
    const Throat throat{random.between(280, 480), random.between(0.95, 1.15), 1, 0.5, 0.09, 0.6, 0.8};
    return wordless(throat, random.between(0.6, 1.2), gaping(aa), random);
}

/// A few words of no language, at the level of conversation.
Signal phrase(Random& random) {
    Throat throat = anyone(random);
    throat.effort = random.between(0, 0.3);
    const int syllables = count_between(3, 8, random);
    const double pace = random.between(0.8, 1.2);
    const double ending = chance(0.2, random) ? 1.35 : 0.8;  // A question rises.
    Gestures gestures;
    for (int syllable = 1; syllable <= syllables; ++syllable) {
        // The pitch drifts down over a phrase, and stress lifts, lengthens and strengthens a syllable.
        const bool stressed = syllable == 2 || chance(0.3, random);
        const double pitch = (1.08 - 0.18 * syllable / syllables) * (stressed ? random.between(1.1, 1.3) : 1);
        add_consonant(gestures, pitch, random);
        gestures.push_back({.seconds = pace * random.between(0.07, 0.11) * (stressed ? 1.6 : 1),
                            .formants = one_of(vowels, random),
                            .voicing = stressed ? 1 : 0.6,
                            .pitch = pitch});
        if (syllable == syllables) {
            gestures.push_back({.formants = one_of(vowels, random), .voicing = 0.4, .pitch = ending});
        }
        if (chance(0.3, random)) {
            add_consonant(gestures, gestures.back().pitch, random);
        }
    }
    return utter(throat, gestures, random);
}

Signal laugh(Random& random) {
    Throat throat = anyone(random);
    throat.breath = 0.25;
    throat.jitter = 0.03;
    const Formants& vowel = one_of(open_vowels, random);
    const int pulses = count_between(3, 6, random);
    Gestures gestures;
    for (int pulse = 0; pulse < pulses; ++pulse) {
        const double left = 1 - 0.7 * pulse / pulses;
        gestures.push_back({random.between(0.1, 0.13), vowel, 0, 0.3 * left, 0, 4000, 1.1 + 0.9 * left});
        gestures.push_back({random.between(0.06, 0.09), vowel, left, 0.3, 0, 4000, 0.8 + 0.6 * left});
    }
    return utter(throat, gestures, random);
}

}  // namespace

Signal shout(Random& random) {
    Throat throat = anyone(random);
    throat.pitch = 130 + throat.pitch * random.between(1.2, 1.7);
    throat.effort = random.between(0.7, 1);
    throat.breath = 0.15;
    throat.jitter = 0.02;
    throat.roughness = random.between(0.1, 0.35);
    Gestures gestures;
    for (int syllable = count_between(0, 2, random); syllable > 0; --syllable) {
        add_consonant(gestures, 0.8, random);
        gestures.push_back({.seconds = random.between(0.1, 0.16),
                            .formants = gaping(one_of(vowels, random)),
                            .voicing = 0.8,
                            .pitch = random.between(0.85, 1.05)});
    }
    add_consonant(gestures, 0.8, random);
    const Formants from = gaping(one_of(open_vowels, random));
    const Formants& to = one_of(vowels, random);
    add_cry(gestures, random.between(0.3, 0.7), from, to, 0.3, random);
    return utter(throat, gestures, random);
}

Signal scream(Random& random) {
    const double pitch = octaves_between(480, 1200, random);
    const Throat throat{
        pitch, pitch > 650 ? 0.82 : 0.95, 1, 0.3, 0.025, random.between(0, 0.3), random.between(0.35, 0.75)};
    const double seconds = random.between(0.7, 1.6);
    return wordless(throat, seconds, gaping(chance(0.6, random) ? ah : aa), random);
}

Signal idle_voice(Random& random) {
    return chance(0.1, random) ? laugh(random) : phrase(random);
}

Signal panic_voice(Random& random) {
    return chance(0.35, random) ? scream(random) : shout(random);
}

Signal infected_voice(Random& random) {
    const Signal voice = one_of(std::array{growl, growl, moan, shriek}, random)(random);
    return heaving(saturated(voice, 3), random);
}

}  // namespace roomtone::bank
