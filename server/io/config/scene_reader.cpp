#include "io/config/scene_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "io/config/alone_reader.h"
#include "io/config/caller_reader.h"
#include "io/config/desk_checks.h"
#include "io/config/desk_reader.h"
#include "io/config/sound_reader.h"
#include "io/config/toml_text.h"
#include "io/config/world_reader.h"
#include "io/config/zone_reader.h"

namespace roomtone {
namespace {

bool check_format(TableReader& top_level) {
    const toml::node* const format = top_level.find("format");
    if (format != nullptr && (!format->is_number() || format->value<int>() != scene_format)) {
        top_level.diagnostics().error(
            place_of(*format), fmt::format("this Roomtone reads scenes of format {} only", scene_format),
            fmt::format("write format = {}, or use a newer Roomtone", scene_format));
        return false;
    }
    return true;
}

/// A table with the name of a built-in material changes only what it mentions.
void read_material(const std::string& name, TableReader& table, std::vector<Material>& materials) {
    const auto known = std::ranges::find(materials, name, &Material::name);
    Material& material = known == materials.end() ? materials.emplace_back(Material{.name = name}) : *known;
    FieldReader(1).read_written(table, material_fields, material);
    if (const toml::node* const node = table.find(absorption_parameter.key); node && node->is_array()) {
        const auto bands =
            check_numbers(*node, 3, absorption_parameter, table).value_or(std::vector<double>(3));
        material.absorption = {bands[0], bands[1], bands[2]};
    } else if (node) {
        const double all_bands = read_number(table, absorption_parameter);
        material.absorption = {all_bands, all_bands, all_bands};
    }
    table.reject_unknown_keys();
}

/// So does one with the name of a built-in reverb.
void read_reverb(const std::string& name, TableReader& table, double metre, Reverbs& reverbs) {
    const bool is_new = !reverbs.find(name);
    ReverbSetting& reverb = reverbs[reverbs.add(name)];
    if (is_new) {
        FieldReader(metre).read(table, reverb_fields, reverb);
    } else {
        FieldReader(metre).read_written(table, reverb_fields, reverb);
    }
    table.reject_unknown_keys();
}

Space read_space(const std::string& name, TableReader& table, const Scene& scene) {
    Space space{.name = name, .reverb = table.name("reverb", scene.reverbs)};
    const toml::node* const node = find_value(table, space_size_parameter, 2);
    if (const auto size = node ? check_numbers(*node, 2, space_size_parameter, table) : std::nullopt) {
        space.width = size->front();
        space.height = size->back();
    }
    FieldReader(scene.world.axes.metre).read(table, space_fields, space);
    table.reject_unknown_keys();
    return space;
}

Scene read_tables(TableReader& top_level, const std::filesystem::path& path, SceneTexts& texts) {
    Diagnostics& diagnostics = top_level.diagnostics();
    Scene scene;
    if (!check_format(top_level)) {
        return scene;
    }
    WorldReader world(top_level, folder_of(path), scene);
    world.read_mix(top_level, texts);
    for (auto& [name, table] : top_level.named_tables("material")) {
        read_material(name, table, scene.materials);
    }
    scene.reverbs = built_in_reverbs(scene.world.axes.metre);
    for (auto& [name, table] : top_level.named_tables("reverb")) {
        read_reverb(name, table, scene.world.axes.metre, scene.reverbs);
    }
    for (auto& [name, table] : top_level.named_tables("space")) {
        scene.spaces.push_back(read_space(name, table, scene));
    }
    world.finish();
    scene.alone = read_alone(top_level);
    scene.clock = read_clock(top_level);
    auto zone_tables = top_level.named_tables("zone");
    for (auto& [name, table] : zone_tables) {
        scene.zones.push_back(read_zone(name, table, scene));
    }

    SignalReader signals(scene, top_level);
    const FieldReader fields(scene.world.axes.metre, std::bind_front(&SignalReader::find, &signals));
    for (std::size_t i = 0; i < zone_tables.size(); ++i) {
        scene.zones[i].signals = signals.read_values(zone_tables[i].second, "signals");
    }
    read_layers(top_level, fields, scene.desk);
    check_desk(scene.desk, diagnostics);
    SoundReader sounds(scene, signals, fields);
    for (TableReader& table : top_level.table_list("branch")) {
        sounds.add_branch(table);
    }
    for (auto& [name, table] : top_level.named_tables("bed")) {
        sounds.add_bed(table);
    }
    for (auto& [name, table] : top_level.named_tables("crowd")) {
        sounds.add_crowd(table);
    }
    for (auto& [name, table] : top_level.named_tables("emitter")) {
        sounds.add_emitter(table);
    }
    CallerReader callers(scene, sounds, fields);
    for (auto& [name, table] : top_level.named_tables("scatter")) {
        callers.add_scatter(table);
    }
    for (auto& [name, table] : top_level.named_tables("swarm")) {
        callers.add_swarm(table);
    }
    for (auto& [name, table] : top_level.named_tables("event")) {
        callers.add_event(name, table);
    }
    signals.add_the_rest();
    top_level.reject_unknown_keys();
    return scene;
}

}  // namespace

ReadScene read_scene(const std::filesystem::path& path, SceneTexts& texts, Diagnostics& diagnostics) {
    auto root = read_toml(path, texts.scene, diagnostics);
    if (!root) {
        return {};
    }
    auto document = std::make_shared<const TomlText>(*texts.scene, std::move(*root));
    TableReader top_level(document->root(), "", {}, diagnostics);
    return {read_tables(top_level, path, texts), document};
}

}  // namespace roomtone
