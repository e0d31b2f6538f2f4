#include "app/control/subscriptions.h"

#include <algorithm>

#include "io/wire/answers.h"

namespace roomtone {

bool Subscriptions::anyone_wants(Topic topic) const {
    return std::ranges::any_of(subscribers_, [&](const auto& entry) { return entry.second.topics.*topic; });
}

void Subscriptions::publish(Topic topic, Seconds now, const Encode& encode) {
    constexpr Seconds between_updates{0.05};
    for (auto& [socket, subscriber] : subscribers_) {
        if (!(subscriber.topics.*topic)) {
            continue;
        }
        const auto known = std::ranges::find(subscriber.told, topic, &Told::topic);
        Told& told = known == subscriber.told.end() ? subscriber.told.emplace_back(Told{topic}) : *known;
        if (now < told.next_due) {
            continue;
        }
        told.next_due = now + between_updates;
        if (std::string bytes = encode(subscriber.id); bytes != told.last) {
            if (!bytes.empty()) {
                subscriber.sender.answer(bytes);
            }
            told.last = std::move(bytes);
        }
    }
}

void Subscriptions::send(Topic topic, const Encode& encode) const {
    for (const auto& [socket, subscriber] : subscribers_) {
        if (subscriber.topics.*topic) {
            subscriber.sender.answer(encode(subscriber.id));
        }
    }
}

void Subscriptions::warn_of(const std::string& name, std::string (*warning_about)(const std::string& name)) {
    for (auto& [socket, subscriber] : subscribers_) {
        if (subscriber.topics.warnings && subscriber.warned_of.size() < limits::unknown_names &&
            subscriber.warned_of.insert(name).second) {
            subscriber.sender.answer(wire::encode_warning(subscriber.id, name, warning_about(name)));
        }
    }
}

}  // namespace roomtone
