#include "support/protocol.h"

#include <stdexcept>

#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::test {
namespace {

template <typename Message>
Message parse(std::string_view json) {
    Message message;
    if (const auto parsed = wire::from_json(json, message); !parsed) {
        throw std::runtime_error(parsed.error());
    }
    return message;
}

Reading to_reading(const v1::Status& status) {
    Reading reading{.time = status.time(),
                    .state = status.state(),
                    .voices = status.voices(),
                    .stems = status.stems(),
                    .underruns = status.underruns(),
                    .signals = {status.signals().begin(), status.signals().end()},
                    .gains = {status.gains().begin(), status.gains().end()},
                    .decay = status.acoustics().decay(),
                    .decay_high = status.acoustics().decay_high(),
                    .reverb_level = status.acoustics().level(),
                    .reverbs = {status.acoustics().reverbs().begin(), status.acoustics().reverbs().end()},
                    .efx_decay = status.acoustics().efx().decay_time(),
                    .i3dl2_reverb = status.acoustics().i3dl2().reverb(),
                    .accepted = status.messages().accepted(),
                    .stale = status.messages().stale(),
                    .lost = status.messages().lost(),
                    .refused = status.messages().refused(),
                    .last_refusal = status.messages().last_refusal(),
                    .unknown_names = {status.unknown_names().begin(), status.unknown_names().end()},
                    .device = status.device(),
                    .layout = status.layout(),
                    .scene = status.scene(),
                    .zone = status.zone(),
                    .mixer = status.mixer(),
                    .soundscape = status.soundscape(),
                    .groups = {status.groups().begin(), status.groups().end()},
                    .layers = {status.layers().begin(), status.layers().end()},
                    .calls = {status.calls().begin(), status.calls().end()},
                    .unsaved = status.unsaved(),
                    .load_error = status.load_error(),
                    .device_error = status.device_error(),
                    .voice_cap = status.voice_cap(),
                    .load = status.load(),
                    .driver = status.driver(),
                    .variables = {status.variables().begin(), status.variables().end()},
                    .clock = status.clock()};
    for (const v1::Game& game : status.games()) {
        reading.games.push_back(game.name());
        reading.audible_game += game.audible() ? game.name() : "";
    }
    return reading;
}

void read_tuning(const v1::ServerMessage& message, Answer& answer) {
    if (message.has_explanations()) {
        const v1::Explanation& first = message.explanations().explanations(0);
        answer.gain = first.gain();
        answer.silenced_by = first.silenced_by();
        for (const v1::Factor& factor : first.factors()) {
            answer.factors[factor.name()] = factor.gain();
            answer.reasons[factor.name()] = factor.reason();
        }
    }
    answer.said = message.done().message();
    for (const v1::Setting& setting : message.settings().settings()) {
        answer.settings[setting.path()] = setting.value();
    }
    for (const v1::Played& played : message.history().played()) {
        answer.history.push_back(fmt::format("{:.1f} {} {}", played.time(), played.sound(), played.file()));
    }
    answer.recording = message.recording().file();
    answer.first_frame = static_cast<std::size_t>(message.audio().first_frame());
    answer.samples.resize(message.audio().floats().size() / sizeof(float));
    std::ranges::copy(message.audio().floats(), reinterpret_cast<char*>(answer.samples.data()));
}

}  // namespace

std::string encode(std::string_view json) {
    return parse<v1::ClientMessage>(json).SerializeAsString();
}

Reading reading_of(std::string_view status_json) {
    return to_reading(parse<v1::Status>(status_json));
}

Answer decode_answer(std::string_view bytes) {
    v1::ServerMessage message;
    if (!message.ParseFromString(std::string(bytes))) {
        throw std::runtime_error("that is not a ServerMessage");
    }
    if (message.has_acoustics()) {
        const v1::Acoustics acoustics = message.acoustics();
        *message.mutable_status()->mutable_acoustics() = acoustics;
    }
    if (message.has_mix()) {
        const v1::Mix mix = message.mix();
        message.mutable_status()->set_scene(mix.scene());
        message.mutable_status()->set_mixer(mix.mixer());
        *message.mutable_status()->mutable_groups() = mix.groups();
    }
    Answer answer{message.id(),
                  message.has_done(),
                  message.error().message(),
                  message.warning().name(),
                  to_reading(message.status()),
                  {message.sound_mix().groups().begin(), message.sound_mix().groups().end()},
                  message.sound_mix().group(),
                  message.sound_mix().gain()};
    read_tuning(message, answer);
    return answer;
}

}  // namespace roomtone::test
