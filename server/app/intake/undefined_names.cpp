#include "app/intake/undefined_names.h"

#include <set>

namespace roomtone {
namespace {

void note(std::vector<std::string>& names, const char* kind, const std::string& name, const auto& catalogue) {
    if (!name.empty() && !catalogue.find(name)) {
        names.push_back(kind + name);
    }
}

}  // namespace

std::vector<std::string> undefined_in(const wire::Play& play, const Scene& scene) {
    std::vector<std::string> names;
    if (play.event.empty()) {
        note(names, "group.", play.sound.group, scene.desk.groups);
    } else {
        note(names, "event.", play.event, scene.events);
    }
    return names;
}

std::vector<std::string> undefined_in(const wire::Zones& zones, const Scene& scene) {
    std::set<std::string_view> lacking;
    for (const wire::ZoneEdit& zone : zones.put) {
        lacking.insert(zone.like);
    }
    for (const Zone& zone : scene.zones) {
        lacking.erase(zone.name);
    }
    std::vector<std::string> names;
    for (auto zone = zones.put.begin(); zone != zones.put.end() && names.empty(); ++zone) {
        if (!zone->like.empty() && lacking.contains(zone->like)) {
            names.push_back("zone." + zone->like);
        }
        note(names, "reverb.", zone->reverb, scene.reverbs);
        note(names, "mixer.", zone->mixer, scene.desk.mixers);
        note(names, "soundscape.", zone->soundscape, scene.soundscapes);
    }
    return names;
}

}  // namespace roomtone
