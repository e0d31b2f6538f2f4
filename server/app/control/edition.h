#pragma once

#include "app/control/router.h"
#include "app/load/scene_loader.h"
#include "core/engine/stage.h"

namespace roomtone {

/// One version of a scene, ready to be played. Any thread may make it.
struct Edition {
    Edition(LoadedScene loaded, const Layout& layout, std::uint64_t seed)
        : files(loaded.files()),
          name(std::move(loaded.name)),
          file(std::move(loaded.file)),
          texts(std::move(loaded.texts)),
          document(std::move(loaded.document)),
          stock(std::move(loaded.stock)),
          diagnostics(std::move(loaded.diagnostics)),
          feeds(std::move(loaded.feeds)),
          stage(std::make_shared<Stage>(std::make_shared<const PreparedScene>(std::move(loaded.prepared)),
                                        layout, seed)),
          router(scene().desk) {}

    [[nodiscard]] const Scene& scene() const noexcept { return stage->prepared().scene; }

    /// All that it was read from.
    std::vector<std::filesystem::path> files;
    std::string name;
    std::filesystem::path file;
    SceneTexts texts;
    /// Only of the first version, until its workbench takes it.
    std::shared_ptr<const TomlText> document;
    SoundStock stock;
    Diagnostics diagnostics;
    /// Until it is handed to the engine.
    std::vector<StreamFeed> feeds;
    std::shared_ptr<Stage> stage;
    /// Its routes must last for as long as the stage is played.
    Router router;
    /// Of the one-shots in its reports, how many are in the history.
    std::uint64_t starts_seen = 0;
};

}  // namespace roomtone
