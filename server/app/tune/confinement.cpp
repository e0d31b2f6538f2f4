#include "app/tune/confinement.h"

#include <set>

#include "core/base/text.h"
#include "io/config/toml_text.h"
#include "io/media/clip_cache.h"

namespace roomtone {
namespace {

void collect_sounds(const toml::node& node, bool names_sounds, std::set<std::string>& names) {
    if (const toml::table* const table = node.as_table()) {
        for (const auto& [key, value] : *table) {
            collect_sounds(value, key == "file" || key == "clips", names);
        }
    } else if (const toml::array* const list = node.as_array()) {
        for (const toml::node& item : *list) {
            collect_sounds(item, names_sounds, names);
        }
    } else if (names_sounds && node.is_string()) {
        names.insert(node.as_string()->get());
    }
}

}  // namespace

Result<> check_confined(const Draft& before, const Draft& after, const std::filesystem::path& sounds) {
    const TomlText& old = before.parsed();
    const TomlText& now = after.parsed();
    for (const auto& [table, key] : {std::pair{"world", "sounds"},
                                     {"world", "mixers"},
                                     {"world", "soundscapes"},
                                     {"world", "game"},
                                     {"world", "map"},
                                     {"alone", "script"}}) {
        if (old.value_at({table, key}) != now.value_at({table, key})) {
            return failure("{}.{} is a path, so it can only be changed in the scene's file", table, key);
        }
    }
    std::set<std::string> known;
    std::set<std::string> named;
    collect_sounds(old.root(), false, known);
    collect_sounds(now.root(), false, named);
    PathFinder finder;
    for (const std::string& name : named) {
        if (const auto inside =
                known.contains(name) ? sounds : confined_to(sounds, finder.find(sounds, name));
            !inside) {
            return failure("{}: {}", in_quotes(name), inside.error());
        }
    }
    return {};
}

}  // namespace roomtone
