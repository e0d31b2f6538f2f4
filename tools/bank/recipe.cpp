#include "bank/recipe.h"

#include <algorithm>

#include "io/config/numbers.h"

namespace roomtone::bank {
namespace {

constexpr Parameter seconds{"seconds", Unit::seconds, 0.5, 120, {required}};
constexpr Parameter rms_db{"rms_db", Unit::decibels, -90, 0, {-30}};

Recipe::Stem read_stem(TableReader& table) {
    std::vector<std::string_view> names(all_textures().size());
    std::ranges::transform(all_textures(), names.begin(), &Texture::name);
    const auto texture = table.require("texture", "\"city\"") ? table.choice("texture", names) : std::nullopt;
    const Recipe::Stem stem{&all_textures()[texture.value_or(0)], read_number(table, rms_db)};
    table.reject_unknown_keys();
    return stem;
}

Recipe::File read_file(TableReader& table) {
    Recipe::File file{table.required_text("name", "city18.wav").value_or(""),
                      Seconds{read_number(table, seconds)}};
    if (std::filesystem::path(file.name).has_parent_path()) {
        table.diagnostics().error(table.place("name"), "a file's name cannot have a folder in it",
                                  "choose the folder with -o");
    }
    if (table.require("stems", R"([{ texture = "city" }])")) {
        for (TableReader& stem : table.table_list("stems")) {
            file.stems.push_back(read_stem(stem));
        }
    }
    table.reject_unknown_keys();
    return file;
}

}  // namespace

Recipe read_recipe(const std::filesystem::path& path, Diagnostics& diagnostics) {
    Recipe recipe;
    if (const auto document = read_toml(path, diagnostics)) {
        TableReader top_level(*document, "", {}, diagnostics);
        for (TableReader& file : top_level.table_list("file")) {
            recipe.files.push_back(read_file(file));
        }
        top_level.reject_unknown_keys();
    }
    return recipe;
}

}  // namespace roomtone::bank
