#include "io/config/world_reader.h"

#include <algorithm>

#include "io/config/desk_reader.h"
#include "io/config/source/importer.h"
#include "io/config/zone_reader.h"

namespace roomtone {
namespace fs = std::filesystem;

WorldReader::WorldReader(TableReader& top_level, fs::path folder, Scene& scene)
    : table_(top_level.table("world").value_or(TableReader(absent_, "world", {}, top_level.diagnostics()))),
      folder_(std::move(folder)),
      scene_(scene) {
    if (const auto game = table_.text("game")) {
        game_ = finder_.find(folder_, *game);
        if (!in_game("scripts")) {
            table_.diagnostics().error(
                table_.place("game"), fmt::format("{} has no scripts folder", in_quotes(game_->string())),
                "name the folder that holds a Source game's scripts and sound folders, such as hl2");
        }
    }

    std::array<std::string_view, all_axes.size()> names;
    std::ranges::transform(all_axes, names.begin(), &Axes::name);
    const auto axes = table_.choice("axes", names);
    const auto sounds = table_.text("sounds");
    World& world = scene.world;
    world.axes =
        axes || !game_ ? all_axes.at(axes.value_or(0)) : *std::ranges::find(all_axes, "source", &Axes::name);
    world.sounds =
        sounds || !game_ ? finder_.find(folder_, sounds.value_or("")) : finder_.find(*game_, "sound");
    world.skips_bad_sounds = table_.flag("skip_bad_sounds").value_or(false);
    FieldReader(world.axes.metre).read(table_, world_fields, world);
}

void WorldReader::read_mix(TableReader& top_level, SceneTexts& texts) {
    source::Importer importer(scene_, {folder_, texts, table_.diagnostics()});
    read_groups(top_level, scene_.desk);
    if (const auto named = table_.text("mixers")) {
        importer.add_mixers(finder_.find(folder_, *named), table_.place("mixers"));
    } else if (const auto file = in_game("scripts/soundmixers.txt")) {
        importer.add_mixers(*file, table_.place("game"));
    }
    read_mixers(top_level, scene_.desk);

    if (const auto manifest = in_game("scripts/soundscapes_manifest.txt")) {
        importer.add_soundscapes(*manifest, table_.place("game"));
    }
    if (const auto map = table_.text("map")) {
        const std::string name = fmt::format("scripts/soundscapes_{}.txt", *map);
        if (const auto file = in_game(name)) {
            importer.add_soundscapes(*file, table_.place("map"));
        } else {
            table_.diagnostics().warning(
                table_.place("map"), fmt::format("the game has no {}", in_quotes(name)),
                game_ ? "remove map, if it has no soundscapes of its own" : "set game under [world]");
        }
    }
    for (const Entry& file : table_.texts("soundscapes")) {
        importer.add_soundscapes(finder_.find(folder_, file.name), file.place);
    }
    importer.finish();
}

void WorldReader::finish() {
    Zone& outside = scene_.world.outside;
    read_zone_settings(table_, scene_, outside);
    outside.mixer = outside.mixer ? outside.mixer : scene_.desk.mixers.find(Desk::default_mixer);
    table_.reject_unknown_keys();
}

std::optional<fs::path> WorldReader::in_game(const std::string& path) {
    std::error_code error;
    const fs::path found = game_ ? finder_.find(*game_, path) : "";
    return fs::exists(found, error) ? std::optional(found) : std::nullopt;
}

}  // namespace roomtone
