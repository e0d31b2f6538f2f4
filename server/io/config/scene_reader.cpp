#include "io/config/scene_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "io/config/sound_reader.h"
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

World read_world(TableReader& top_level, const std::filesystem::path& folder) {
    const toml::table absent;
    TableReader table =
        top_level.table("world").value_or(TableReader(absent, "world", {}, top_level.diagnostics()));
    std::array<std::string_view, all_axes.size()> names;
    std::ranges::transform(all_axes, names.begin(), &Axes::name);

    World world{.axes = all_axes.at(table.choice("axes", names).value_or(0)),
                .sounds = folder / portable_path(table.text("sounds").value_or(""))};
    FieldReader(world.axes.metre).read(table, world_fields, world);
    table.reject_unknown_keys();
    return world;
}

/// A table with the name of a built-in material changes only what it mentions.
void read_material(const std::string& name, TableReader& table, std::vector<Material>& materials) {
    const auto known = std::ranges::find(materials, name, &Material::name);
    Material& material = known == materials.end() ? materials.emplace_back(Material{.name = name}) : *known;
    if (table.find("solidity")) {
        FieldReader(1).read(table, material_fields, material);
    }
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

}  // namespace

Scene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics) {
    Scene scene;
    const auto document = read_toml(path, diagnostics);
    if (!document) {
        return scene;
    }
    TableReader top_level(*document, "", {}, diagnostics);
    if (!check_format(top_level)) {
        return scene;
    }
    scene.world = read_world(top_level, path.has_parent_path() ? path.parent_path() : ".");
    for (auto& [name, table] : top_level.named_tables("material")) {
        read_material(name, table, scene.materials);
    }
    for (auto& [name, table] : top_level.named_tables("zone")) {
        scene.zones.push_back(read_zone(name, table, scene.world.axes));
    }

    SignalReader signals(scene, top_level);
    SoundReader sounds(scene, signals);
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
    signals.add_the_rest();
    top_level.reject_unknown_keys();
    return scene;
}

}  // namespace roomtone
