#include "app/intake/mover_picker.h"

#include <algorithm>
#include <tuple>

#include "core/base/random.h"

namespace roomtone {
namespace {

constexpr Seconds followed_for{60};
/// An object that has its loop keeps it against one that is hardly nearer, or the two would keep swapping.
constexpr double holder_advantage = 0.8;

std::size_t key_of(const std::string& id) {
    return Random(0, id).next();
}

}  // namespace

std::vector<Mover> MoverPicker::pick(const wire::Snapshot& snapshot, const ObjectSensors& sensors,
                                     Seconds now) {
    std::erase_if(followed_, [&](const auto& entry) { return now - entry.second > followed_for; });
    std::vector<Mover> movers;
    std::vector<std::tuple<EventId, double, std::size_t>> candidates;
    for (const wire::Object& object : snapshot.objects) {
        const auto event = object.loop.empty() ? std::nullopt : scene_.events.find(object.loop);
        const bool loops = event && scene_.events[*event].looped;
        if (!loops && !object.loop.empty()) {
            note_unknown_("loop." + object.loop);
        }
        if (const std::size_t key = key_of(object.id); loops || followed_.contains(key)) {
            const std::optional<OwnReverb>* const reverb = sensors.reverb_of(object.id);
            movers.push_back({.key = key,
                              .position = object.position.value_or(Vec3{}),
                              .velocity = object.velocity,
                              .gain = object.gain,
                              .pitch = object.pitch,
                              .reverb = reverb ? *reverb : std::nullopt});
            if (loops) {
                candidates.emplace_back(*event,
                                        length(movers.back().position - snapshot.character) *
                                            (looping_.contains(key) ? holder_advantage : 1),
                                        movers.size() - 1);
            }
        }
    }

    std::ranges::sort(candidates);
    looping_.clear();
    std::map<EventId, double> counts;
    for (const auto& [event, distance, index] : candidates) {
        if (counts[event]++ < scene_.caller(scene_.events[event].caller).max_voices &&
            looping_.insert(movers[index].key).second) {
            movers[index].loop = event;
        }
    }
    std::erase_if(movers, [&](const Mover& mover) { return !mover.loop && !followed_.contains(mover.key); });
    // An id that is listed twice counts once.
    std::ranges::sort(movers, {}, [](const Mover& mover) { return std::pair(mover.key, !mover.loop); });
    movers.erase(std::ranges::unique(movers, {}, &Mover::key).begin(), movers.end());
    return movers;
}

std::size_t MoverPicker::follow(const std::string& id, Seconds now) {
    const std::size_t key = key_of(id);
    if (followed_.size() == limits::followed_objects && !followed_.contains(key)) {
        followed_.erase(
            std::ranges::min_element(followed_, {}, [](const auto& entry) { return entry.second; }));
    }
    followed_[key] = now;
    return key;
}

}  // namespace roomtone
