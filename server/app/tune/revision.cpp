#include "app/tune/revision.h"

namespace roomtone {

std::uint64_t fingerprint_of(const SceneTexts& texts) {
    std::uint64_t hash = Random(0, texts.scene.value_or("")).next();
    for (const auto& [path, text] : texts.others) {
        hash = Random(hash, text).next();
    }
    return hash;
}

Build build(const Revision& revision, const Footing& footing) {
    const Edition& earlier = *footing.edition;
    Build made{.diagnostics = Diagnostics(printable(earlier.file.string()))};
    SoundStock stock = earlier.stock;
    stock.drop(revision.replaced);
    LoadedScene loaded =
        load_scene(earlier.file, made.diagnostics, footing.options.seed, revision.texts, stock);
    made.files = loaded.files();
    if (made.diagnostics.has_errors()) {
        return made;
    }
    for (const auto& [request, source] : footing.cached) {
        if (!revision.replaced.contains(source.file)) {
            continue;
        }
        if (auto clip = load_requested(loaded.prepared.scene.world.sounds, request)) {
            made.clips.emplace(request, std::move(*clip));
        } else {
            made.diagnostics.warning(
                {}, fmt::format("{} plays on as it was: {}", in_quotes(request.file), clip.error()), "");
        }
    }
    loaded.name = earlier.name;
    loaded.document.reset();
    apply_holds(revision.holds, loaded.prepared.scene);
    made.edition = std::make_shared<Edition>(std::move(loaded), footing.options.layout, footing.options.seed);
    return made;
}

}  // namespace roomtone
