#include "io/wire/answers.h"

#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {
namespace {

constexpr std::array<const char*, 4> state_names{"waiting", "playing", "paused", "fading"};

void fill_from_engine(const Scene& scene, const Report& report, v1::Status& out) {
    out.set_time(report.time.count());
    out.set_state(state_names.at(index_of(report.state)));
    out.set_voices(static_cast<std::uint32_t>(report.voices));
    out.set_stems(static_cast<std::uint32_t>(report.stems));
    out.set_stream_stalls(static_cast<std::uint32_t>(report.stream_stalls));
    out.set_limiter_db(std::abs(to_decibels(report.limiter).value));
    for (std::size_t i = 0; i < scene.signals.size(); ++i) {
        (*out.mutable_signals())[scene.signals[i].name] = report.signals[i];
    }
    for (std::size_t i = 0; i < scene.stems.size(); ++i) {
        (*out.mutable_gains())[scene.stems[i].source.user] = report.stem_gains[i].value;
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        (*out.mutable_gains())[scene.emitters[i].sound.path] = report.emitter_gains[i].value;
    }
    v1::Acoustics& acoustics = *out.mutable_acoustics();
    acoustics.set_decay(report.acoustics.decay.mid.count());
    acoustics.set_decay_low(report.acoustics.decay.low.count());
    acoustics.set_decay_high(report.acoustics.decay.high.count());
    acoustics.set_level(report.acoustics.level.value);
}

v1::Status to_proto(const Status& status) {
    v1::Status out;
    out.mutable_signals()->insert(status.sent_signals.begin(), status.sent_signals.end());
    fill_from_engine(*status.scene, *status.report, out);
    out.set_underruns(static_cast<std::uint32_t>(status.output.underruns + status.report->stream_stalls));
    out.set_device(status.output.device);
    out.set_layout(status.output.layout);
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
    messages.set_stale(static_cast<double>(status.messages.stale));
    messages.set_refused(static_cast<double>(status.messages.refused));
    messages.set_last_refusal(status.messages.last_refusal);
    return out;
}

v1::ServerMessage answer_to(std::uint32_t id) {
    v1::ServerMessage answer;
    answer.set_id(id);
    return answer;
}

}  // namespace

std::string encode_done(std::uint32_t id) {
    v1::ServerMessage answer = answer_to(id);
    answer.mutable_done();
    return answer.SerializeAsString();
}

std::string encode_error(std::uint32_t id, const std::string& message) {
    v1::ServerMessage answer = answer_to(id);
    answer.mutable_error()->set_message(message);
    return answer.SerializeAsString();
}

std::string encode_status(std::uint32_t id, const Status& status) {
    v1::ServerMessage answer = answer_to(id);
    *answer.mutable_status() = to_proto(status);
    return answer.SerializeAsString();
}

std::string status_json(const Status& status) {
    return to_json(to_proto(status));
}

}  // namespace roomtone::wire
