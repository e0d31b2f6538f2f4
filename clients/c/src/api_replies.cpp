#include "c/src/client.h"

using namespace roomtone::client;

namespace {

roomtone_result get_latest(roomtone_client* client, const char* function, auto Inbox::* source, auto* out) {
    return with(client, function, [&](Call& call) {
        if (call.present("the result", out)) {
            const auto& latest = (client->inbox.*source).read();
            *out = latest.view;
            call.returns(latest.known ? 1 : 0);
        }
    });
}

}  // namespace

roomtone_result roomtone_get_acoustics(roomtone_client* client, roomtone_acoustics* acoustics) {
    return get_latest(client, __func__, &Inbox::acoustics, acoustics);
}

roomtone_result roomtone_get_mix(roomtone_client* client, roomtone_mix* mix) {
    return get_latest(client, __func__, &Inbox::mix, mix);
}

roomtone_result roomtone_next_warning(roomtone_client* client, roomtone_warning* warning) {
    return with(client, __func__, [&](Call& call) {
        if (const Warning* const next =
                call.present("warning", warning) ? client->inbox.warnings.pop() : nullptr) {
            *warning = {next->message.c_str(), next->name.c_str()};
            call.returns(1);
        }
    });
}

roomtone_result roomtone_next_answer(roomtone_client* client, roomtone_answer* answer) {
    return with(client, __func__, [&](Call& call) {
        if (const Answer* const next =
                call.present("answer", answer) ? client->inbox.answers.pop() : nullptr) {
            *answer = {next->id, next->result, next->error.c_str(), next->sound_mix.view,
                       next->acoustics.view};
            --client->open_questions;
            call.returns(1);
        }
    });
}

roomtone_result roomtone_get_link(roomtone_client* client, roomtone_link* link) {
    return with(client, __func__, [&](Call& call) {
        if (call.present("link", link)) {
            const Inbox& inbox = client->inbox;
            *link = {inbox.connected ? 1 : 0, inbox.connections, inbox.snapshots_sent, inbox.plays_sent,
                     inbox.plays_dropped};
        }
    });
}
