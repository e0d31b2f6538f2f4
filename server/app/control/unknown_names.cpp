#include "app/control/unknown_names.h"

#include "app/intake/sent_signals.h"
#include "core/base/text.h"

namespace roomtone {
namespace {

std::string as_undefined(const std::string& name) {
    return fmt::format("the game names {}, which the {}", in_quotes(name),
                       name.starts_with("scene.") ? "daemon was not started with" : "scene does not define");
}

std::string as_unused(const std::string& name) {
    return fmt::format("the game sends {}, which the scene does not use", in_quotes(name));
}

}  // namespace

std::optional<std::string> UnknownNames::note(const std::string& name) {
    if (names_.size() == limits::unknown_names || !names_.insert(name).second) {
        return std::nullopt;
    }
    retell();
    return as_undefined(name);
}

void UnknownNames::publish(const StageManager& playing, Subscriptions& subscriptions) {
    const std::pair present{playing.id(), playing.vocabulary()};
    if (std::exchange(told_, present) == present || !subscriptions.anyone_wants(&wire::Subscribe::warnings)) {
        return;
    }
    for (const std::string& name : names_) {
        subscriptions.warn_of(name, as_undefined);
    }
    if (playing.driver() == wire::Driver::game) {
        for (const std::string& name : unused_in(*playing.snapshot(), playing.edition()->scene())) {
            subscriptions.warn_of(name, as_unused);
        }
    }
}

}  // namespace roomtone
