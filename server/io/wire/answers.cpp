#include "io/wire/answers.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "io/wire/acoustics.h"
#include "io/wire/json.h"
#include "io/wire/tuning.h"

namespace roomtone::wire {
namespace {

constexpr std::array<const char*, 4> state_names{"waiting", "playing", "paused", "fading"};
constexpr std::array<const char*, 4> driver_names{"", "game", "held", "scene"};

/// Such as "Mon 09:00:00".
std::string as_text(WeekTime time) {
    const std::string_view day = day_names.at(time.weekday() - 1);
    const auto seconds = static_cast<int>(std::fmod(time.seconds, seconds_in_day));
    return fmt::format("{:c}{} {:02}:{:02}:{:02}", day.front() - 'a' + 'A', day.substr(1, 2), seconds / 3600,
                       seconds / 60 % 60, seconds % 60);
}

void fill_from_engine(const Scene& scene, const Report& report, bool sparse, v1::Status& out) {
    out.set_time(report.output.time.count());
    out.set_state(state_names.at(index_of(report.state)));
    out.set_voices(static_cast<std::uint32_t>(report.voices_heard));
    out.set_stems(static_cast<std::uint32_t>(
        std::ranges::count_if(report.stems, [](const Report::Loop& stem) { return stem.gain.value > 0; })));
    out.set_stream_stalls(static_cast<std::uint32_t>(report.output.stream_stalls));
    out.set_limiter_db(std::abs(to_decibels(report.output.limiter).value));
    for (std::size_t i = 0; i < scene.signals.size(); ++i) {
        if (!sparse || report.signals[i] != 0 || scene.signals[i].source != Signal::Source::zone) {
            (*out.mutable_signals())[scene.signals[i].name] = report.signals[i];
        }
    }
    const auto add_gain = [&](const std::string& path, Gain gain) {
        if (!sparse || gain.value > 0) {
            (*out.mutable_gains())[path] = gain.value;
        }
    };
    for (std::size_t i = 0; i < scene.stems.size(); ++i) {
        add_gain(scene.stems[i].source.user, report.stems[i].gain);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        add_gain(scene.emitters[i].sound.path, report.emitters[i].gain);
    }
    for (std::size_t i = 0; i < scene.callers.size(); ++i) {
        (*out.mutable_calls())[scene.callers[i].sound.path] = static_cast<double>(report.calls[i]);
    }
    fill_acoustics(report.rooms, scene.reverbs, *out.mutable_acoustics());
}

/// Names from Source's files need not be UTF-8, as a protobuf string must.
void fill_mix(const Mix& mix, auto& out) {
    const Scene& scene = *mix.scene;
    const Report& report = *mix.report;
    const Desk& desk = scene.desk;
    out.set_scene(printable(mix.scene_name));
    out.set_zone(mix.zone);
    if (report.desk.mixer) {
        out.set_mixer(printable(desk.mixers[*report.desk.mixer].name));
    }
    if (report.wish.soundscape) {
        out.set_soundscape(printable(scene.soundscapes[*report.wish.soundscape].name));
    }
    for (std::uint32_t i = 0; i < desk.groups.size(); ++i) {
        (*out.mutable_groups())[printable(desk.groups[GroupId{i}].name)] = mix.group_gains[i].value;
    }
    for (std::uint32_t i = 0; i < desk.layers.size(); ++i) {
        (*out.mutable_layers())[printable(desk.layers[LayerId{i}].name)] = report.desk.layers[i];
    }
}

v1::ServerMessage answer_to(std::uint32_t id) {
    v1::ServerMessage answer;
    answer.set_id(id);
    return answer;
}

}  // namespace

std::string Hold::described() const {
    return fmt::format("{} {}{}", kind, printable(name),
                       kind == "layer" || kind == "pin" ? fmt::format(" {:g}", value) : "");
}

void fill(const Status& status, bool sparse, v1::Status& out) {
    out.mutable_signals()->insert(status.sent_signals.begin(), status.sent_signals.end());
    fill_from_engine(*status.mix.scene, *status.mix.report, sparse, out);
    fill_mix(status.mix, out);
    for (const std::string& name : status.scenes) {
        out.add_scenes(printable(name));
    }
    out.set_underruns(static_cast<std::uint32_t>(status.output.underruns) + out.stream_stalls());
    out.set_device(as_utf8(status.output.device));
    out.set_layout(status.output.layout);
    out.set_web_port(status.output.web_port);
    out.set_device_error(as_utf8(status.output.device_error));
    out.set_voice_cap(static_cast<std::uint32_t>(status.output.voice_cap));
    out.set_load(status.output.load);
    out.set_driver(driver_names.at(index_of(status.driver)));
    out.mutable_variables()->insert(status.lasting_variables.begin(), status.lasting_variables.end());
    if (status.time && status.mix.scene->clock) {
        out.set_clock(as_text(*status.time));
    }
    out.set_unsaved(static_cast<std::uint32_t>(status.tuning.unsaved));
    out.set_load_error(as_utf8(status.tuning.load_error));
    for (const Hold& hold : status.tuning.holds) {
        fill(hold, *out.add_holds());
    }
    out.mutable_unknown_names()->Add(status.unknown_names.begin(), status.unknown_names.end());
    for (const GameStatus& game : status.games) {
        v1::Game& added = *out.add_games();
        added.set_client_id(game.client_id);
        added.set_name(game.name);
        added.set_audible(game.audible);
        added.set_silent_for(game.silent_for.count());
    }
    v1::Messages& messages = *out.mutable_messages();
    messages.set_accepted(static_cast<double>(status.messages.accepted));
    messages.set_lost(static_cast<double>(status.messages.lost));
    messages.set_stale(static_cast<double>(status.messages.stale));
    messages.set_refused(static_cast<double>(status.messages.refused));
    messages.set_last_refusal(status.messages.last_refusal);
}

std::string encode_done(std::uint32_t id, const std::string& message) {
    v1::ServerMessage answer = answer_to(id);
    answer.mutable_done()->set_message(as_utf8(message));
    return answer.SerializeAsString();
}

std::string encode_error(std::uint32_t id, const std::string& message) {
    v1::ServerMessage answer = answer_to(id);
    answer.mutable_error()->set_message(as_utf8(message));
    return answer.SerializeAsString();
}

std::string encode_status(std::uint32_t id, const Status& status) {
    v1::ServerMessage answer = answer_to(id);
    fill(status, false, *answer.mutable_status());
    return answer.SerializeAsString();
}

std::string encode_warning(std::uint32_t id, const std::string& name, const std::string& message) {
    v1::ServerMessage answer = answer_to(id);
    answer.mutable_warning()->set_name(name);
    answer.mutable_warning()->set_message(as_utf8(message));
    return answer.SerializeAsString();
}

std::string encode_mix(std::uint32_t id, const Mix& mix) {
    v1::ServerMessage answer = answer_to(id);
    fill_mix(mix, *answer.mutable_mix());
    return in_fixed_order(answer);
}

std::string encode_sound_mix(std::uint32_t id, const Route& route, const Desk& desk, const MixState& state) {
    v1::ServerMessage answer = answer_to(id);
    v1::SoundMix& mix = *answer.mutable_sound_mix();
    for (const Route::Step& step : route.steps) {
        mix.add_groups(printable(desk.groups[step.group].name));
    }
    const Fader fader = state.fader_for(route.steps);
    mix.set_group(fader.group ? printable(desk.groups[*fader.group].name) : "");
    mix.set_gain(fader.shut_out ? 0 : fader.gain.value);
    mix.set_level(fader.level);
    mix.set_dsp(fader.dsp.value);
    mix.set_lowpass_hz(fader.lowpass.value);
    return answer.SerializeAsString();
}

std::string encode_acoustics(std::uint32_t id, std::span<const RoomMix> rooms, const Reverbs& reverbs) {
    v1::ServerMessage answer = answer_to(id);
    fill_acoustics(rooms, reverbs, *answer.mutable_acoustics());
    return in_fixed_order(answer);
}

std::string status_json(const Status& status) {
    v1::Status out;
    fill(status, false, out);
    return to_json(out);
}

}  // namespace roomtone::wire
