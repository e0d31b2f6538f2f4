#include "bank/casting.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <regex>

#include "bank/names.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

namespace roomtone::bank {
namespace {

namespace fs = std::filesystem;

/// Anything shorter is a clip, unless its name says otherwise.
constexpr Seconds shortest_bed{8};
constexpr Seconds shortest_named_loop{2};
/// Of thunder, and of a sound with many takes.
constexpr Seconds longest_clip{20};
constexpr std::size_t many_takes = 3;

constexpr std::string_view street_words = "city downtown road street town traffic urban village";
/// The first that fits wins, so "cafe in the rain" is a room and "city rain" is rain.
constexpr auto telling_words = std::to_array<std::pair<Role, std::string_view>>({
    {Role::interior,
     "bar cafe cafeteria cave cellar church coffee dungeon hall indoor inside int interior kitchen library "
     "lobby office pub restaurant room roomtone shop tavern tunnel"},
    {Role::storm, "storm thunder thunderstorm"},
    {Role::rain, "downpour drizzle rain rainy"},
    {Role::wind, "breeze gust wind windy"},
    {Role::source, "campfire engine fan fire fireplace fountain generator machine motor radio waterfall"},
    {Role::background, street_words},
    {Role::nature,
     "bird birdsong cicada cricket forest frog garden insect jungle meadow nature owl park tree wood"},
    {Role::voices, "chatter dialog dialogue talk voice vox"},
});
constexpr std::string_view night_words = "cricket frog night nighttime owl";
constexpr std::string_view outdoor_words = "ext exterior outdoor outside";

/// "AMBParkDay" becomes "AMB Park Day".
std::string spaced(const std::string& name) {
    static const std::regex hump("([^A-Z](?=[A-Z])|[A-Z](?=[A-Z][a-z]))");
    return std::regex_replace(name, hump, "$1 ");
}

/// In lower case, with no accents or digits. "AMB_CaféDay01" is amb, cafe and day.
std::vector<std::string> words_of(const std::string& name) {
    static const std::regex word("[a-z]+");
    const std::string plain = unaccented(spaced(name)).value_or("");
    return {std::sregex_token_iterator(plain.begin(), plain.end(), word), {}};
}

bool mentions(const std::string& name, std::string_view listed) {
    const std::vector<std::string> wanted = words_of(std::string(listed));
    return std::ranges::any_of(words_of(name), [&](const std::string& word) {
        return std::ranges::any_of(
            wanted, [&](const std::string& each) { return word == each || word == each + 's'; });
    });
}

std::optional<Role> role_in(const std::string& name) {
    const auto* const found = std::ranges::find_if(telling_words, [&](const auto& row) {
        return mentions(name, row.second) && (row.first != Role::interior || !mentions(name, outdoor_words));
    });
    return found == telling_words.end() ? std::nullopt : std::optional(found->first);
}

/// Without the number of its take.
std::string family_of(const fs::path& file) {
    const std::string stem = file.stem().string();
    return stem.substr(0, stem.find_last_not_of("0123456789 _-.#()") + 1);
}

/// What is left of its name without its hours, take and side.
std::string place_of(const fs::path& file) {
    static const std::regex variation(R"((^|[^a-z])(day|night)(time)?(?![a-z])|([^a-z]+[lr])?[-\d _.#()]*$)",
                                      std::regex::icase);
    return folded(std::regex_replace(spaced(file.stem().string()), variation, ""));
}

bool is_loop(const FoundSound& sound, std::size_t takes) {
    const std::string name = sound.file.stem().string();
    const Seconds length = sound.info.length;
    if (!sound.info.seam || mentions(name, "loop lp")) {
        return sound.info.seam.has_value();
    }
    if (takes >= many_takes || mentions(sound.file.string(), "thunder")) {
        return length > longest_clip;
    }
    const Role role = role_in(name).value_or(Role::voices);
    const bool is_steady = role != Role::voices && role != Role::nature && family_of(sound.file) == name;
    return length >= (is_steady ? shortest_named_loop : shortest_bed);
}

/// Its own name counts ahead of its folders'.
Part part_for(const std::string& name, const fs::path& folder, std::span<const FoundSound* const> sounds) {
    const std::string both = folder.string() + ' ' + name;
    const bool at_night = mentions(both, night_words);
    Part part{.role = role_in(name).value_or(
                  role_in(folder.string()).value_or(at_night ? Role::nature : Role::area)),
              .peak_db = -std::numeric_limits<double>::infinity()};
    if (at_night) {
        part.hours = Hours::night;
    } else if (part.role == Role::nature || mentions(both, "day daytime")) {
        part.hours = Hours::day;
    }
    double measured = 0;
    for (const FoundSound* const sound : sounds) {
        part.paths.push_back(sound->file.generic_string());
        if (const auto& [lufs, peak] = std::tie(sound->info.lufs, sound->info.true_peak);
            lufs && std::isfinite(*lufs)) {
            part.lufs += *lufs;
            part.peak_db = std::max(part.peak_db, peak->value);
            ++measured;
        }
    }
    part.lufs = measured > 0 ? part.lufs / measured : std::numeric_limits<double>::quiet_NaN();
    return part;
}

bool is_heard(const Part& part, Hours when) {
    return part.loops && (part.hours == Hours::always || part.hours == when);
}

/// A rainy street is rain beside a dry street, but in hours that have no other it is the background.
void find_only_streets(std::vector<Part>& parts) {
    std::map<Part*, Hours> chosen;
    for (const Hours when : {Hours::day, Hours::night}) {
        const auto is_wet_street = [&](const Part& part) {
            return is_heard(part, when) && (part.role == Role::rain || part.role == Role::wind) &&
                   mentions(fs::path(part.paths.front()).stem(), street_words);
        };
        const auto is_dry_street = [&](const Part& part) {
            return is_heard(part, when) && part.role == Role::background;
        };
        auto wet = parts | std::views::filter(is_wet_street);
        if (!wet.empty() && std::ranges::none_of(parts, is_dry_street)) {
            // One that is named for those hours comes first.
            const auto best = std::ranges::max_element(wet, {}, &Part::hours);
            if (const auto [entry, is_new] = chosen.emplace(&*best, when); !is_new) {
                entry->second = Hours::always;
            }
        }
    }
    for (const auto& [part, hours] : chosen) {
        part->role = Role::background;
        part->hours = hours;
    }
}

/// With nothing to hear at noon in fine weather, the walk would start in silence.
void choose_background(std::vector<Part>& parts) {
    const auto is_street = [](const Part& part) { return part.loops && part.role == Role::background; };
    // Where there is a street, nature keeps to its park.
    const Role all_around = std::ranges::any_of(parts, is_street) ? Role::background : Role::nature;
    const auto is_heard_at_first = [&](const Part& part) {
        return is_heard(part, Hours::day) && part.role == all_around;
    };
    const auto best = std::ranges::min_element(parts, {}, [&](const Part& part) {
        return std::tuple(!part.loops, !is_street(part), part.hours == Hours::night, part.role);
    });
    if (best != parts.end() && std::ranges::none_of(parts, is_heard_at_first)) {
        best->role = best->role == Role::voices && !best->loops ? Role::voices : Role::background;
        best->hours = Hours::always;
    }
}

void name_places(std::vector<Part>& parts) {
    std::map<std::tuple<Role, fs::path, std::string>, std::string> places;
    std::set<std::string> taken;
    std::vector<const Part*> rooms;
    for (Part& part : parts) {
        if (part.loops && (part.role == Role::area || part.role == Role::interior)) {
            const fs::path file = part.paths.front();
            std::string words = place_of(file);
            std::erase(words, ' ');
            std::string& place = places[{part.role, file.parent_path(), words}];
            if (place.empty()) {
                place = claim_name(words.empty() ? file.parent_path().filename().string() : place_of(file),
                                   part.name, taken);
                rooms.insert(rooms.end(), part.role == Role::interior ? 1 : 0, &part);
            }
            part.place = place;
        }
    }
    // Clips belong to the room whose name, or folder, they have.
    for (Part& part : parts) {
        const auto is_home = [&](const Part* room) {
            const fs::path folder = fs::path(room->paths.front()).parent_path();
            return mentions(part.paths.front(), room->place + ' ' + folder.filename().string());
        };
        if (!part.loops && part.role == Role::interior) {
            const auto home = std::ranges::find_if(rooms, is_home);
            part.place = home == rooms.end() ? "" : (*home)->place;
        }
    }
}

}  // namespace

bool has(std::span<const Part> parts, Role role) {
    return std::ranges::contains(parts, role, &Part::role);
}

bool has_hours(std::span<const Part> parts) {
    return std::ranges::any_of(parts, [](const Part& part) { return part.hours != Hours::always; });
}

std::vector<Part> cast(std::span<const FoundSound> sounds, std::span<const fs::path> unplayable) {
    std::vector<Part> parts;
    std::set<std::string> taken;
    std::set<fs::path> mixed_folders{""};
    std::vector<const FoundSound*> clips;
    for (const fs::path& file : unplayable) {
        mixed_folders.insert(file.parent_path());
    }
    const auto takes_of = [](const FoundSound& sound) {
        return sound.file.parent_path() / family_of(sound.file);
    };
    std::map<fs::path, std::size_t> takes;
    for (const FoundSound& sound : sounds) {
        ++takes[takes_of(sound)];
    }
    for (const FoundSound& sound : sounds) {
        if (!is_loop(sound, takes[takes_of(sound)])) {
            clips.push_back(&sound);
            continue;
        }
        mixed_folders.insert(sound.file.parent_path());
        Part& part =
            parts.emplace_back(part_for(sound.file.stem(), sound.file.parent_path(), std::array{&sound}));
        part.name = claim_name(sound.file.stem().string(), "sound", taken);
        part.role = part.role == Role::voices ? Role::area : part.role;
    }

    // A folder of nothing but clips is one set, and takes in whatever is added to it later.
    std::map<std::pair<fs::path, std::string>, std::vector<const FoundSound*>> sets;
    for (const FoundSound* const clip : clips) {
        const fs::path folder = clip->file.parent_path();
        sets[{folder, mixed_folders.contains(folder) ? family_of(clip->file) : ""}].push_back(clip);
    }
    for (const auto& [key, members] : sets) {
        const auto& [folder, family] = key;
        const std::string name = family.empty() ? folder.filename().string() : family;
        Part& part = parts.emplace_back(part_for(name, folder, members));
        part.name = claim_name(name, "clips", taken);
        part.loops = false;
        if (!mixed_folders.contains(folder)) {
            part.paths = {folder.generic_string()};
        }
    }
    find_only_streets(parts);
    choose_background(parts);
    name_places(parts);
    std::ranges::sort(parts, {},
                      [](const Part& part) { return std::tuple(!part.loops, part.role, part.name); });
    return parts;
}

}  // namespace roomtone::bank
