#include "app/control/access.h"

#include <algorithm>

#include "app/control/refusals.h"

namespace roomtone {
namespace {

Right needed_for(const wire::Message& message) {
    const auto* const topics = std::get_if<wire::Subscribe>(&message.body);
    if (std::holds_alternative<wire::Tuning>(message.body) ||
        (topics && (topics->monitor || topics->listen || topics->capture))) {
        return Right::tuning;
    }
    return std::holds_alternative<wire::StatusRequest>(message.body) ? Right::status : Right::world;
}

}  // namespace

Result<> Access::admit(const wire::Message& message, const Sender& sender) {
    if (std::holds_alternative<WeekTime>(message.body) && sender.kind != Sender::Kind::file) {
        return failure("only the daemon sets its clock; a lasting variable overrules one of the clock's");
    }
    return right_of(message, sender).and_then([&](Right right) -> Result<> {
        if (right >= needed_for(message)) {
            return {};
        }
        if (needed_for(message) > Right::world) {
            return failure("that needs the tuning token; `roomtone ctl {}` prints a link that has it",
                           sender.host.empty() ? "panel" : "pair");
        }
        if (sender.kind == Sender::Kind::request) {
            return failure("from another host, each POST needs the game token in its message's \"token\"");
        }
        return failure("a game on another host must first send its token over TCP, with its client_id");
    });
}

Result<Right> Access::right_of(const wire::Message& message, const Sender& sender) {
    if (sender.kind == Sender::Kind::file) {
        return Right::tuning;
    }
    const bool local = sender.host.empty();
    const Right least = local ? Right::status : Right::none;
    if (sender.kind == Sender::Kind::datagram) {
        const auto vouches = [&](const auto& entry) {
            return entry.second.host == sender.host && entry.second.client_id == message.client_id;
        };
        return !local && message.client_id != 0 && std::ranges::any_of(grants_, vouches) ? Right::world
                                                                                         : least;
    }
    if (message.token.empty()) {
        const auto grant =
            sender.kind == Sender::Kind::connection ? grants_.find(sender.socket) : grants_.end();
        return grant == grants_.end() ? least : grant->second.right;
    }

    const Right shown = right_of_(message.token, local);
    if (shown == Right::none) {
        return failure("{}", unknown_token);
    }
    if (shown == Right::tuning && !local && !sender.encrypted) {
        return failure("from another host, the tuning token counts only over TLS");
    }
    if (sender.kind == Sender::Kind::connection) {
        grants_[sender.socket] = {std::max(shown, least), sender.host, message.client_id};
    }
    return std::max(shown, least);
}

}  // namespace roomtone
