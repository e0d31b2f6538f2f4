#include "io/config/source/soundscape_file.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "io/config/lookup.h"
#include "io/config/source/values.h"

namespace roomtone::source {
namespace {

/// What to do with one key of a block. With no handler it is one of Source's, and means nothing here.
struct Key {
    std::string_view name;
    std::function<void(const KeyValue&)> handle;
    enum class Takes : std::uint8_t { value, block, either } takes = Takes::value;
};

class Reader {
public:
    Reader(Scene& scene, bool alone, Diagnostics& diagnostics)
        : scene_(scene), diagnostics_(diagnostics), alone_(alone) {}

    void read_soundscape(const KeyValue& block) {
        if (block.block.empty()) {
            diagnostics_.warning(
                block.key.place,
                fmt::format("soundscape {} is empty, so it does not exist", in_quotes(block.key.text)),
                R"(give it a key, such as "dsp" "1")");
            return;
        }
        ++soundscapes_;
        Soundscape scape{.name = std::string(block.key.text), .place = block.key.place};
        read_keys(
            block,
            {
                {"playlooping", [&](const KeyValue& key) { add(read_loop(key), key, scape); },
                 Key::Takes::block},
                {"playrandom", [&](const KeyValue& key) { add(read_random(key), key, scape); },
                 Key::Takes::block},
                {"playsoundscape", [&](const KeyValue& key) { read_nested(key, scape); }, Key::Takes::either},
                {"dsp", [&](const KeyValue& key) { scape.reverb = read_dsp(key.value); }},
                {"dsp_volume",
                 [&](const KeyValue& key) {
                     scape.reverb_gain = {static_cast<float>(number_in(key.value, 0, 10, diagnostics_))};
                 }},
                {"soundmixer", [&](const KeyValue& key) { scape.mixer = read_mixer(key.value); }},
                {"fadetime",
                 [&](const KeyValue& key) {
                     const Seconds time{number_in(key.value, 0, 3'600, diagnostics_)};
                     scape.fade = time > Seconds{} ? std::optional(time) : std::nullopt;
                 }},
                {"dsp_player", [&](const KeyValue& key) { warn_of_player_dsp(key.value); }},
                {"dsp_spatial"},
            });
        // One file may well override another's on purpose.
        if (const auto earlier = scene_.soundscapes.find(scape.name);
            earlier && scene_.soundscapes[*earlier].place.file == scape.place.file) {
            diagnostics_.warning(scape.place,
                                 fmt::format("soundscape {} is also defined on line {}, and the last wins",
                                             in_quotes(scape.name), scene_.soundscapes[*earlier].place.line),
                                 "remove or rename one of the two");
        }
        const SoundscapeId id = scene_.soundscapes.add(scape.name);
        scene_.soundscapes[id] = std::move(scape);
    }

    [[nodiscard]] Counts counts() const {
        return {{"soundscapes", soundscapes_},
                {"playlooping", loops_},
                {"playrandom", randoms_},
                {"playsoundscape", nested_},
                {"waves", waves_}};
    }

private:
    void read_keys(const KeyValue& block, const std::vector<Key>& keys) {
        for (const KeyValue& entry : block.block) {
            const auto key = std::ranges::find(keys, folded(entry.key.text), &Key::name);
            if (key == keys.end()) {
                std::vector<std::string_view> names(keys.size());
                std::ranges::transform(keys, names.begin(), &Key::name);
                diagnostics_.warning(entry.key.place,
                                     fmt::format("unknown key {} in {} is skipped", in_quotes(entry.key.text),
                                                 in_quotes(block.key.text)),
                                     suggest(entry.key.text, names));
            } else if (key->takes == (entry.is_block() ? Key::Takes::value : Key::Takes::block)) {
                diagnostics_.warning(entry.key.place,
                                     fmt::format("{} needs a {}, and is skipped", key->name,
                                                 entry.is_block() ? "value" : "block"),
                                     "check that each key before it has one value");
            } else if (key->handle) {
                key->handle(entry);
            }
        }
    }

    /// The keys that loops and random sounds share, and then `own`.
    void read_sound(const KeyValue& block, Soundscape::Sound& sound, std::vector<Key> own) {
        own.insert(own.end(),
                   {
                       {"volume", [&](const KeyValue& key) { sound.volume = read_volume(key.value); }},
                       {"pitch", [&](const KeyValue& key) { sound.pitch = read_pitch(key.value); }},
                       {"soundlevel",
                        [&](const KeyValue& key) { sound.level = sound_level_in(key.value, diagnostics_); }},
                       {"attenuation",
                        [&](const KeyValue& key) { sound.level = attenuation_in(key.value, diagnostics_); }},
                       {"position",
                        [&](const KeyValue& key) {
                            sound.anywhere = folded(key.value.text) == "random";
                            sound.slot = sound.anywhere ? std::nullopt : std::optional(read_slot(key.value));
                        }},
                       {"origin", [&](const KeyValue& key) { sound.origin = read_origin(key.value); }},
                       {"suppress_on_restore"},
                   });
        read_keys(block, own);
    }

    Soundscape::Sound read_loop(const KeyValue& block) {
        ++loops_;
        Soundscape::Sound sound{.level = {normal_sound_level, normal_sound_level}};
        read_sound(block, sound,
                   {
                       {"wave", [&](const KeyValue& key) { sound.waves = {read_wave(key.value)}; }},
                       {"radius",
                        [&](const KeyValue& key) {
                            sound.radius = number_in(key.value, 0, limits::magnitude, diagnostics_) *
                                           scene_.world.axes.inch();
                        }},
                   });
        return sound;
    }

    Soundscape::Sound read_random(const KeyValue& block) {
        ++randoms_;
        Soundscape::Sound sound{.every = Range{}};
        read_sound(
            block, sound,
            {
                {"rndwave", [&](const KeyValue& key) { read_wave_list(key, sound); }, Key::Takes::block},
                {"time",
                 [&](const KeyValue& key) {
                     sound.every = range_in(key.value, limits::magnitude, diagnostics_);
                 }},
            });
        return sound;
    }

    void add(Soundscape::Sound sound, const KeyValue& block, Soundscape& scape) {
        std::erase_if(sound.waves, [](const Soundscape::Wave& wave) { return wave.file.empty(); });
        if (sound.waves.empty() || sound.volume.high == 0) {
            const char* const wave_key = sound.every ? "rndwave" : "wave";
            const char* const missing = sound.waves.empty() ? wave_key : "volume";
            diagnostics_.warning(
                block.key.place,
                fmt::format("this {} has no {}, so it plays nothing", folded(block.key.text), missing),
                fmt::format(R"(give it a "{}")", missing));
        } else {
            scape.sounds.push_back(std::move(sound));
        }
    }

    void read_nested(const KeyValue& block, Soundscape& scape) {
        ++nested_;
        Soundscape::Nested nested{.name = std::string(block.value.text), .place = block.value.place};
        read_keys(block,
                  {
                      {"name",
                       [&](const KeyValue& key) {
                           nested.name = key.value.text;
                           nested.place = key.value.place;
                       }},
                      {"volume",
                       [&](const KeyValue& key) {
                           nested.volume = range_in(key.value, limits::max_gain, diagnostics_);
                       }},
                      {"position", [&](const KeyValue& key) { nested.slot_offset = read_slot(key.value); }},
                      {"positionoverride", [&](const KeyValue& key) { nested.slot = read_slot(key.value); }},
                      {"ambientpositionoverride",
                       [&](const KeyValue& key) { nested.ambient_slot = read_slot(key.value); }},
                  });
        if (nested.name.empty()) {
            diagnostics_.warning(block.key.place, "this playsoundscape has no name, so it plays nothing",
                                 R"(give it a "name")");
        } else {
            scape.nested.push_back(std::move(nested));
        }
    }

    Soundscape::Wave read_wave(const Token& value) {
        ++waves_;
        return {std::string(value.text), value.place};
    }

    void read_wave_list(const KeyValue& block, Soundscape::Sound& sound) {
        for (const KeyValue& entry : block.block) {
            if (folded(entry.key.text) != "wave") {
                diagnostics_.warning(
                    entry.key.place,
                    fmt::format("{} stands where the key goes, so only what follows it is played",
                                in_quotes(entry.key.text)),
                    R"(put "wave" in front of each file)");
            }
            sound.waves.push_back(read_wave(entry.value));
        }
    }

    Range read_volume(const Token& value) {
        const Range volume = range_in(value, limits::max_gain, diagnostics_);
        if (volume.high > 1) {
            diagnostics_.warning(
                value.place,
                fmt::format("a volume of {} is over full scale, and no sound plays above 1", volume.high),
                "use numbers from 0 to 1, written as 0.5");
        }
        return volume;
    }

    Range read_pitch(const Token& value) {
        const Range pitch = range_in(value, 100 * limits::max_pitch, diagnostics_);
        if (pitch.low < 100 * limits::min_pitch) {
            diagnostics_.warning(value.place,
                                 fmt::format("a pitch of {} percent is too low to play", pitch.low),
                                 "write the normal pitch as 100");
        }
        return pitch.high < 1 ? Soundscape::Sound{}.pitch : pitch;
    }

    int read_slot(const Token& value) {
        const auto slot = static_cast<int>(number_in(value, -1'000, 1'000, diagnostics_));
        if (std::cmp_greater_equal(slot, Positions{}.size())) {
            diagnostics_.warning(value.place,
                                 fmt::format("there is no position {}, so nothing is played there", slot),
                                 "use 0 to 7");
        }
        return slot;
    }

    std::optional<Vec3> read_origin(const Token& value) {
        const Axes& axes = scene_.world.axes;
        const auto point = point_in(value, diagnostics_);
        // In Source, x is forward and y is left.
        return point ? std::optional((axes.world.forward * point->x - axes.world.right * point->y +
                                      axes.world.up * point->z) *
                                     axes.inch())
                     : std::nullopt;
    }

    ReverbId read_dsp(const Token& value) {
        const auto number = static_cast<std::uint32_t>(number_in(value, 0, 1e6, diagnostics_));
        if (number < dsp_presets) {
            return ReverbId{number};
        }
        diagnostics_.warning(value.place,
                             fmt::format("there is no dsp preset {}, so the reverb is automatic", number),
                             fmt::format("use 0 to {}", dsp_presets - 1));
        return automatic_reverb;
    }

    void warn_of_player_dsp(const Token& value) {
        if (number_in(value, 0, 1e6, diagnostics_) >= 1) {
            diagnostics_.warning(value.place, "dsp_player has no effect here",
                                 "to muffle everything, name a soundmixer whose rows have a lowpass_hz");
        }
    }

    std::optional<MixerId> read_mixer(const Token& value) {
        return alone_ ? std::nullopt
                      : look_up(value.text, "mixer", scene_.desk.mixers, value.place, Severity::warning,
                                diagnostics_);
    }

    Scene& scene_;
    Diagnostics& diagnostics_;
    bool alone_;
    std::size_t soundscapes_ = 0;
    std::size_t loops_ = 0;
    std::size_t randoms_ = 0;
    std::size_t nested_ = 0;
    std::size_t waves_ = 0;
};

}  // namespace

Counts read_soundscapes(const std::vector<KeyValue>& blocks, Scene& scene, bool alone,
                        Diagnostics& diagnostics) {
    Reader reader(scene, alone, diagnostics);
    for (const KeyValue& block : blocks) {
        reader.read_soundscape(block);
    }
    return reader.counts();
}

}  // namespace roomtone::source
