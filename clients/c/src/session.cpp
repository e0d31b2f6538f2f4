#include "c/src/session.h"

#include <utility>

namespace roomtone::client {
namespace {

using namespace std::chrono_literals;

constexpr auto between_repeats = 100ms;
constexpr auto between_heartbeats = 250ms;
constexpr auto frozen_after = 500ms;
/// A remote machine that has gone away closes nothing.
constexpr auto dead_after = 10s;
constexpr auto play_patience = 500ms;
constexpr auto question_patience = 1s;
/// More changes of zones than this wait for the daemon to catch up, and meanwhile the newest of each wins.
/// Otherwise they could queue without end, ahead of the heartbeat.
constexpr std::size_t unpaced_zone_bytes = 1'024;

/// Set in the ids of barriers and heartbeats, and in no question's.
constexpr std::uint32_t own_id = 1U << 31U;

Warning warning_in(const Reply& reply) {
    Warning warning;
    warning.read(reply.body);
    return warning;
}

}  // namespace

void expire_errands(Outbox& outbox, Inbox& inbox, Clock::time_point now) {
    if (outbox.errands.empty() || now - outbox.errands.front().committed <= play_patience) {
        return;
    }
    std::erase_if(outbox.errands, [&](const Errand& errand) {
        if (now - errand.committed <= (errand.question == 0 ? play_patience : question_patience)) {
            return false;
        }
        if (errand.question == 0) {
            inbox.plays_dropped += 1;
        } else {
            inbox.leave_unanswered(errand.question);
        }
        return true;
    });
}

Session::Session(std::unique_ptr<Connection> connection, Identity& identity, Outbox& outbox, Inbox& inbox,
                 Clock::time_point now)
    : connection_(std::move(connection)),
      identity_(identity),
      outbox_(outbox),
      inbox_(inbox),
      unshown_token_(identity.token) {
    // The system accepts connections even for a frozen daemon.
    barrier_ = ping(now);
}

Session::~Session() {
    inbox_.connected = false;
    inbox_.acoustics.publish([](Acoustics&) {});
    inbox_.mix.publish([](Mix&) {});
    for (const auto& [question, committed] : questions_) {
        inbox_.leave_unanswered(question);
    }
}

bool Session::step(Clock::time_point now) {
    if (!connection_->receive([this](std::string_view bytes) { take(Reply(bytes)); })) {
        return false;
    }
    inbox_.connected = is_live(now);
    std::erase_if(questions_, [&](const auto& question) {
        const bool late = now - question.second > question_patience;
        if (late) {
            inbox_.leave_unanswered(question.first);
        }
        return late;
    });
    if (is_live(now) && !barrier_) {
        send(now);
    }
    return connection_->flush() && overdue_by(now) < dead_after;
}

bool Session::is_frozen(Clock::time_point now) const noexcept {
    return overdue_by(now) > frozen_after;
}

Clock::duration Session::overdue_by(Clock::time_point now) const noexcept {
    return now - std::min(barrier_ ? barrier_->since : now, heartbeat_ ? heartbeat_->since : now);
}

Session::Awaited Session::await(Clock::time_point now) noexcept {
    return {++last_id_ | own_id, now};
}

std::string Session::encode(const Message& message, std::uint32_t id) {
    std::string bytes;
    Writer out(bytes);
    out.integer("ClientMessage.client_id", identity_.id);
    out.integer("ClientMessage.sequence", ++identity_.sequence);
    if (id != 0) {
        out.integer("ClientMessage.id", id);
    }
    out.text("ClientMessage.token", std::exchange(unshown_token_, {}));
    message.write(out, identity_.name);
    return bytes;
}

Session::Awaited Session::ping(Clock::time_point now) {
    // Changing no zones is the cheapest thing that the daemon answers.
    const Awaited awaited = await(now);
    connection_->queue(encode({"ClientMessage.zones"}, awaited.id));
    return awaited;
}

void Session::turned_away(const Reply& reply) {
    const std::string_view what =
        identity_.token.empty() ? "this game, which has no token: " : "this game's token: ";
    inbox_.warn({"the daemon refused " + std::string(what) + warning_in(reply).message});
    // A daemon on another host hangs up now. One on this machine needs no token, so it is greeted without.
    if (!identity_.token.empty() && barrier_ && last_id_ == 1) {
        barrier_ = ping(barrier_->since);
    }
}

void Session::take(const Reply& reply) {
    if (!greeted_ && reply.id != 0 && reply.field == tag("ServerMessage.error")) {
        turned_away(reply);
        return;
    }
    if (heartbeat_ && reply.id == heartbeat_->id) {
        heartbeat_.reset();
    } else if (barrier_ && reply.id == barrier_->id) {
        barrier_.reset();
        if (!std::exchange(greeted_, true)) {
            inbox_.connections += 1;
            outbox_.start_over();
        }
        outbox_.confirm();
    } else if (reply.id != 0) {
        answer(reply);
        return;
    }

    if (reply.field == tag("ServerMessage.error")) {
        inbox_.warn({"the daemon refused a message: " + warning_in(reply).message});
    } else if (reply.field == tag("ServerMessage.warning")) {
        inbox_.warn(warning_in(reply));
    } else if (reply.field == tag("ServerMessage.acoustics") &&
               (subscription_ & ROOMTONE_SUBSCRIBE_ACOUSTICS) != 0) {
        inbox_.acoustics.publish([&](Acoustics& acoustics) { acoustics.read(reply.body); });
    } else if (reply.field == tag("ServerMessage.mix") && (subscription_ & ROOMTONE_SUBSCRIBE_MIX) != 0) {
        inbox_.mix.publish([&](Mix& mix) { mix.read(reply.body); });
    }
}

void Session::answer(const Reply& reply) {
    const auto question = questions_.find(static_cast<std::int32_t>(reply.id));
    if (question == questions_.end()) {
        return;
    }
    inbox_.answers.push([&](Answer& answer) {
        answer.id = question->first;
        if (reply.field == tag("ServerMessage.sound_mix")) {
            answer.sound_mix.read(reply.body);
        } else if (reply.field == tag("ServerMessage.acoustics")) {
            answer.acoustics.read(reply.body);
        } else {
            answer.result = ROOMTONE_ERROR_REFUSED;
            answer.error = warning_in(reply).message;
        }
    });
    questions_.erase(question);
}

void Session::send(Clock::time_point now) {
    if (send_errands(now)) {
        // Or the next datagram might take away the object that a play names.
        barrier_ = ping(now);
        return;
    }
    if (outbox_.has_news() || (outbox_.has_state() && now >= next_repeat_)) {
        send_state(now);
    }
    subscribe(outbox_.settings().subscription);
    if (!heartbeat_ && now >= next_heartbeat_) {
        heartbeat_ = ping(now);
        next_heartbeat_ = now + between_heartbeats;
    }
}

void Session::subscribe(std::uint32_t what) {
    if (std::exchange(subscription_, what) == what) {
        return;
    }
    const bool acoustics = (what & ROOMTONE_SUBSCRIBE_ACOUSTICS) != 0;
    const bool mix = (what & ROOMTONE_SUBSCRIBE_MIX) != 0;
    Message message{"ClientMessage.subscribe", "", std::string(outbox_.settings().scene.view())};
    Writer out(message.body);
    out.flag("Subscribe.acoustics", acoustics);
    out.flag("Subscribe.mix", mix);
    out.flag("Subscribe.warnings", (what & ROOMTONE_SUBSCRIBE_WARNINGS) != 0);
    connection_->queue(encode(message));
    if (!acoustics) {
        inbox_.acoustics.publish([](Acoustics&) {});
    }
    if (!mix) {
        inbox_.mix.publish([](Mix&) {});
    }
}

bool Session::send_errands(Clock::time_point now) {
    expire_errands(outbox_, inbox_, now);
    const std::size_t cleared = std::ranges::count(
        outbox_.errands, true, [&](const Errand& errand) { return errand.number <= errands_cleared_; });
    for (std::size_t i = 0; i < cleared; ++i) {
        const Errand& errand = outbox_.errands.front();
        connection_->queue(encode(errand.message, errand.question));
        if (errand.question == 0) {
            inbox_.plays_sent += 1;
        } else {
            questions_.emplace(errand.question, errand.committed);
        }
        outbox_.errands.pop_front();
    }
    return cleared > 0;
}

void Session::send_state(Clock::time_point now) {
    next_repeat_ = now + between_repeats;
    bool ordered = outbox_.must_arrive() || !outbox_.errands.empty();
    if (!outbox_.errands.empty()) {
        errands_cleared_ = outbox_.errands.back().number;
    }
    const std::vector<Message> messages = outbox_.take();
    std::size_t zone_bytes = 0;
    for (const Message& message : messages) {
        const std::string bytes = encode(message);
        zone_bytes += message.is_snapshot() ? 0 : bytes.size();
        if (message.is_snapshot()) {
            inbox_.snapshots_sent += 1;
            ordered = ordered || !connection_->send_datagram(bytes);
        }
        if (ordered || !message.is_snapshot()) {
            connection_->queue(bytes);
        }
    }
    if (ordered || zone_bytes > unpaced_zone_bytes) {
        barrier_ = ping(now);
    }
}

}  // namespace roomtone::client
