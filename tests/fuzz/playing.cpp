#include "fuzz/playing.h"

#include <algorithm>
#include <cmath>

#include "app/load/scene_review.h"
#include "app/offline/script_player.h"
#include "fuzz/fuzzer.h"
#include "io/config/settings.h"
#include "support/protocol.h"

namespace roomtone::fuzz {

void require_under_ceiling(const Block& block) {
    // NaN fails this too.
    const auto is_under = [ceiling = std::pow(10.0F, -1.0F / 20)](float sample) {
        return std::abs(sample) <= ceiling;
    };
    for (const Channel& channel : block.speakers) {
        require(std::ranges::all_of(channel, is_under), "the output is finite and under the ceiling");
    }
}

void listen_to(Player& player, int blocks) {
    for (Block block; blocks > 0 && player.render(block); --blocks) {
        require_under_ceiling(block);
    }
    std::ignore = wire::encode_status(0, player.status());
}

void check_and_play(const std::filesystem::path& scene, SceneTexts texts) {
    Diagnostics diagnostics("scene.toml");
    LoadedScene loaded = load_scene(scene, diagnostics, 0, std::move(texts));
    const bool can_play = !diagnostics.has_errors();
    if (can_play) {
        review_scene(loaded, nullptr, diagnostics);
    }
    require(diagnostics.describe().empty() == (diagnostics.count() == 0), "what is wrong is described");
    if (!can_play) {
        return;
    }
    for (const Setting& setting : settings_of(loaded.prepared.scene, "")) {
        std::ignore = as_toml(setting, loaded.prepared.scene);
    }
    static const std::string snapshot = test::encode(
        R"({"snapshot": {"soundscape": "one", "soundscape_positions": {"0": {"x": 4}}, "layers": {"l": 1},
                         "populations": [{"kind": "pedestrian", "offsets": [1, 2, 0], "counts": [400]}],
                         "rays": [{"material": "stone", "hits": [0, 0, -2, 0, 0, 3, 4, 0, 0]}]}})");
    ScriptPlayer player(std::move(loaded), {{.bytes = snapshot}}, {.warn = [](const std::string&) {}});
    listen_to(player, 4);
}

}  // namespace roomtone::fuzz
