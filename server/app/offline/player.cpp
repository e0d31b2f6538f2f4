#include "app/offline/player.h"

namespace roomtone {

Ports Player::ports() {
    return {
        .submit =
            [this](SceneInput input) {
                engine_.apply(input);
                return true;
            },
        .stream =
            [this](std::vector<StreamFeed> feeds) { std::ranges::move(feeds, std::back_inserter(feeds_)); },
        .warn = warn_,
        .catch_up = [this] { engine_.publish(); },
        .wish = &Stage::wish,
        .output = [this] { return wire::OutputStatus{"file", std::string(layout_.name)}; },
    };
}

Result<> Player::render(Block& out) {
    Result<> result = cue();
    std::erase_if(feeds_, std::mem_fn(&StreamFeed::is_abandoned));
    for (StreamFeed& feed : feeds_) {
        // Any ring that is a sixteenth full holds more than a block can read.
        result = result.and_then([&] { return feed.fill_to(1.0 / 16, warn_); });
    }
    return result.transform([&] { engine_.render(out); });
}

}  // namespace roomtone
