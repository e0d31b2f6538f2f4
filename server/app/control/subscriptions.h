#pragma once

#include <map>
#include <set>

#include "app/control/sender.h"
#include "io/wire/message.h"

namespace roomtone {

/// The connections that have asked to be kept told, and what each was told last.
class Subscriptions {
public:
    using Topic = bool wire::Subscribe::*;
    /// Gives the bytes of a ServerMessage with that id.
    using Encode = std::function<std::string(std::uint32_t id)>;

    /// In place of whatever that connection had.
    void add(const Sender& sender, std::uint32_t id, const wire::Subscribe& topics) {
        subscribers_[sender.socket] = {sender, id, topics};
    }
    void remove(std::uint64_t socket) { subscribers_.erase(socket); }
    [[nodiscard]] bool anyone_wants(Topic topic) const;

    /// Tells those who are due, if it is news to them.
    void publish(Topic topic, Seconds now, const Encode& encode);
    /// Tells them all, at once.
    void send(Topic topic, const Encode& encode) const;
    /// Tells those who want warnings, unless they have had one about that name.
    void warn_of(const std::string& name, std::string (*warning_about)(const std::string& name));

private:
    struct Told {
        Topic topic = nullptr;
        std::string last;
        Seconds next_due{};
    };

    struct Subscriber {
        Sender sender;
        std::uint32_t id = 0;
        wire::Subscribe topics;
        std::vector<Told> told;
        std::set<std::string> warned_of;
    };

    std::map<std::uint64_t, Subscriber> subscribers_;
};

}  // namespace roomtone
