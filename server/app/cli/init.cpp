#include "app/cli/init.h"

#include <algorithm>
#include <cerrno>

#include <fmt/format.h>

#include "app/cli/progress.h"
#include "bank/first_scene.h"
#include "bank/recipe.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

namespace roomtone::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_sounds = 1'000;
/// Enough of a long recording to set its level by.
constexpr Seconds excerpt{30};

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

Result<> refuse_to_replace(const fs::path& path) {
    return is_there(path) ? failure("{} is there already, and nothing was changed; name another folder",
                                    in_quotes(path.lexically_normal().string()))
                          : Result<>{};
}

bank::Recipe starter_recipe() {
    struct Row {
        std::string_view name;
        std::string_view texture;
        double seconds = 0;
        int clips = 0;  ///< With none, it is a loop.
    };
    bank::Recipe recipe{.seed = 1};
    for (const Row& row : std::to_array<Row>({{"street", "city", 20},
                                              {"cafe", "restaurant", 16},
                                              {"fountain", "fountain", 8},
                                              {"trees", "forest", 19},
                                              {"crickets", "night", 13},
                                              {"rain", "rain", 11},
                                              {"birds", "bird", 3, 6},
                                              {"voices", "voice_idle", 3, 12},
                                              {"thunder", "thunder", 11, 2}})) {
        const auto texture = std::ranges::find(bank::all_textures(), row.texture, &bank::Texture::name);
        for (int number = std::min(row.clips, 1); number <= row.clips; ++number) {
            recipe.files.push_back({number == 0 ? fmt::format("{}.wav", row.name)
                                                : fmt::format("{}/{:02}.wav", row.name, number),
                                    Seconds{row.seconds},
                                    {{&*texture, -27}}});
        }
    }
    return recipe;
}

Result<> make_starter_sounds(const fs::path& folder) {
    // A link leads to a folder that was not searched, and may hold sounds.
    if (std::error_code error; fs::is_symlink(folder, error)) {
        return failure("{} is a link, and nothing was changed; to use its sounds, name it with --sounds",
                       in_quotes(folder.string()));
    }
    const bank::Recipe recipe = starter_recipe();
    for (const bank::Recipe::File& file : recipe.files) {
        if (auto free = refuse_to_replace(folder / file.name); !free) {
            return free;
        }
    }
    fmt::print("There are no sounds here, so some are being synthesised.\n");
    return bank::synthesise(recipe, folder);
}

std::vector<fs::path> sounds_under(const fs::path& folder) {
    std::vector<fs::path> sounds = bank::sounds_at(folder);
    std::erase(sounds, folder);
    return sounds;
}

/// The one folder in `folder` that has all of its sounds and is called for them, or else `folder` itself.
fs::path root_of(const fs::path& folder, std::span<const fs::path> sounds) {
    const auto top_of = [&](const fs::path& sound) { return *sound.lexically_relative(folder).begin(); };
    const fs::path top = top_of(sounds.front());
    const bool has_all = std::ranges::count(sounds, top, top_of) == std::ssize(sounds);
    const std::string name = folded(top.string());
    return has_all && (name == "sounds" || name == "audio") ? folder / top : folder;
}

bool can_be_named(const std::string& path) {
    return unaccented(path) && !path.contains('\\');
}

/// Those that cannot be played are left out, with a warning.
std::vector<bank::Part> survey(const fs::path& root, std::span<const fs::path> files) {
    std::vector<bank::FoundSound> sounds;
    std::vector<fs::path> unplayable;
    Progress progress("Measuring");
    for (const fs::path& file : files) {
        progress.show(static_cast<double>(&file - files.data()) / static_cast<double>(files.size()));
        const fs::path name = file.lexically_relative(root);
        const auto info = can_be_named(name) ? bank::measure(
                                                   file, [](double) {}, excerpt)
                                             : failure("its name has a backslash, or is not UTF-8");
        if (info) {
            sounds.push_back({name, *info});
        } else {
            progress.clear();
            warn(fmt::format("{} is left out: {}", in_quotes(name.string()), info.error()));
            unplayable.push_back(name);
        }
    }
    return bank::cast(sounds, unplayable);
}

Result<> write_new(const fs::path& path, const std::string& text) {
    std::FILE* const file = std::fopen(path.c_str(), "wx");
    const bool written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (file && std::fclose(file) == 0 && written) {
        return {};
    }
    const std::string reason = std::generic_category().message(errno);
    if (std::error_code ignored; file) {
        fs::remove(path, ignored);
    }
    return failure("cannot write {}: {}", in_quotes(path.string()), reason);
}

void tell_of(std::span<const bank::Part> parts, const fs::path& folder) {
    constexpr auto roles =
        std::to_array<std::string_view>({"the background", "nature", "a place of its own", "a room",
                                         "a loop at one spot", "wind", "in rain", "in a storm", "a crowd"});
    constexpr std::array<std::string_view, 3> hours{"", ", by day", ", by night"};
    for (const bank::Part& part : parts) {
        const bool has_role = part.loops || !part.place.empty() || part.role == bank::Role::nature ||
                              part.role >= bank::Role::wind;
        const std::string use =
            fmt::format("{}{}{}", part.loops ? "" : "clips, ",
                        has_role ? roles.at(static_cast<std::size_t>(part.role)) : "all around",
                        hours.at(static_cast<std::size_t>(part.hours)));
        fmt::print("  {:<24} {:<29} {}{}\n", part.name, use, printable(part.paths.front()),
                   part.paths.size() > 1 ? ", ..." : "");
    }
    fmt::print(
        "Wrote {0} and {1} in {2}. From that folder:\n\n"
        "  roomtone serve {0}                                plays the walk, until a game comes\n"
        "  roomtone ctl panel                                       prints a link to tune it as it plays\n"
        "  roomtone render {0} -o walk.wav --layout stereo   writes the walk to a file\n",
        bank::scene_file, bank::walk_file, in_quotes(folder.string()));
}

/// A path that still holds when the scene's folder is moved, if the sounds are in it or beside it.
std::string path_to(const fs::path& root, const fs::path& folder) {
    const fs::path sounds = fs::weakly_canonical(fs::absolute(root));
    const std::string relative =
        sounds.lexically_relative(fs::weakly_canonical(fs::absolute(folder))).generic_string();
    return relative.starts_with("../../..") ? sounds.generic_string() : relative;
}

Result<> make_scene(const InitOptions& options) {
    const fs::path folder = options.folder;
    if (auto free = refuse_to_replace(folder / bank::scene_file).and_then([&] {
            return refuse_to_replace(folder / bank::walk_file);
        });
        !free) {
        return free;
    }
    const fs::path searched = options.sounds.empty() ? folder : fs::path(options.sounds);
    std::vector<fs::path> files = sounds_under(searched);
    if (files.empty() && options.sounds.empty()) {
        if (auto made = make_starter_sounds(folder / "sounds"); !made) {
            return made;
        }
        files = sounds_under(folder);
    }
    if (files.empty() || files.size() > most_sounds) {
        return failure("{} holds {} sounds, and init takes from 1 to {}; name another folder with --sounds",
                       in_quotes(searched.string()), files.size(), most_sounds);
    }
    const fs::path root = root_of(searched, files);
    const std::string sounds = path_to(root, folder);
    const std::vector<bank::Part> parts = survey(root, files);
    if (parts.empty() || !can_be_named(sounds)) {
        return failure("a scene could play none of the sounds in {}", in_quotes(root.string()));
    }
    if (std::error_code error; !fs::create_directories(folder, error) && error) {
        return failure("cannot make the folder {}: {}", in_quotes(folder.string()), error.message());
    }
    const bank::FirstScene texts =
        bank::write_first_scene(parts, sounds, *std::ranges::find(all_axes, options.axes, &Axes::name));
    return write_new(folder / bank::walk_file, texts.walk)
        .and_then([&] { return write_new(folder / bank::scene_file, texts.scene); })
        .transform([&] { tell_of(parts, folder); });
}

}  // namespace

Exit init(const InitOptions& options) {
    return finish(make_scene(options));
}

}  // namespace roomtone::cli
