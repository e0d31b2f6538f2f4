#include "io/config/sound_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "io/config/suggestions.h"

namespace roomtone {
namespace {

/// Rings for a radius that follows a curve. Within one, members are taken to be evenly spread.
constexpr std::size_t rings_for_moving_radius = 64;

FileUse read_file_use(TableReader& table) {
    FileUse use{.file = table.required_text("file", "rain.wav").value_or(""),
                .user = table.path(),
                .file_place = table.place("file"),
                .channels_place = table.place("channels")};
    const toml::node* const node = table.find("channels");
    if (!node) {
        return use;
    }
    bool good = !node->is_array() || !node->as_array()->empty();
    const auto add = [&](const toml::node& item) {
        const auto channel = item.is_number() ? item.value<std::int64_t>() : std::nullopt;
        good = good && channel.value_or(0) >= 1;
        use.channels.push_back(channel.value_or(1) - 1);
    };
    if (const toml::array* const list = node->as_array()) {
        for (const toml::node& item : *list) {
            add(item);
        }
    } else {
        add(*node);
    }
    if (!good) {
        table.diagnostics().error(
            use.channels_place,
            fmt::format("{} must be whole numbers that count from 1", table.path_of("channels")),
            "write it like [1, 2]");
        use.channels.clear();
    }
    return use;
}

bool changes_pitch(const Tone& tone) {
    return tone.pitch.lowest() != 1 || tone.pitch.highest() != 1;
}

}  // namespace

void SoundReader::add_branch(TableReader& table) {
    Diagnostics& diagnostics = table.diagnostics();
    Branch branch{.name = table.required_text("name", "outside/park").value_or("")};
    if (!branch.name.empty()) {
        table.rename("branch." + printable(branch.name));
    }
    fields_.read(table, branch_fields, branch);
    fields_.read(table, tone_fields, branch.tone);
    table.reject_unknown_keys();
    if (branch.name.empty()) {
        return;
    }

    const std::size_t slash = branch.name.rfind('/');
    const std::string parent = slash == std::string::npos ? "" : branch.name.substr(0, slash);
    if (slash != std::string::npos) {
        branch.parent = find_branch(parent, "name", table);
    }
    if (branch.name.contains('.')) {
        diagnostics.error(table.place("name"), fmt::format("{} cannot be a name", in_quotes(branch.name)),
                          "use one with no dot in it; a / puts one branch under another");
    }
    if (!branches_.emplace(branch.name, next_id<BranchId>(scene_.branches)).second) {
        diagnostics.error(table.place("name"),
                          fmt::format("there is already a branch {}", in_quotes(branch.name)),
                          "rename one of them");
    } else if (used_up_.contains(parent)) {
        diagnostics.warning(
            table.place("name"),
            fmt::format("{} is never heard: an earlier sibling takes all that is left", table.path()),
            "move it above the sibling that has no share");
    }
    if (branch.share.lowest() == 1) {
        used_up_.insert(parent);
    }
    scene_.branches.push_back(std::move(branch));
}

void SoundReader::add_bed(TableReader& table) {
    constexpr std::array<std::string_view, 2> anchors{"head", "world"};
    Bed bed{.sound = read_sound(table)};
    bed.stem = add_stem(table, bed.sound);
    bed.anchor = static_cast<Bed::Anchor>(table.choice("anchor", anchors).value_or(0));
    bed.outside = table.flag("outside").value_or(!belongs_inside(bed.sound));
    table.reject_unknown_keys();
    scene_.beds.push_back(std::move(bed));
}

void SoundReader::add_crowd(TableReader& table) {
    Crowd crowd{.sound = read_sound(table)};
    fields_.read(table, crowd_fields, crowd);
    const std::string kind = table.required_text("kind", "pedestrian").value_or("");
    const std::optional<std::string> state = table.text("state");
    crowd.tally = add_tally(scene_, {kind, state, crowd.radius.highest(),
                                     crowd.radius.is_constant() ? 1 : rings_for_moving_radius});
    scene_.tallies.back().walls = crowd.walls;
    crowd.count_signal = kind.empty() ? SignalId{} : signals_.count_of(kind, state);

    if (table.require("tiers", R"([{ file = "crowd.wav", fade_in = [3, 10] }])")) {
        for (TableReader& tier_table : table.table_list("tiers")) {
            Tier tier{.stem = add_stem(tier_table, crowd.sound)};
            const std::size_t messages_before = table.diagnostics().count();
            fields_.read(tier_table, tier_fields, tier);
            if (!crowd.tiers.empty() && tier.fade_in[1].highest() < crowd.tiers.back().fade_in[1].lowest() &&
                table.diagnostics().count() == messages_before) {
                table.diagnostics().error(
                    tier_table.place("fade_in"),
                    fmt::format("{} is smaller than the tier before it", tier_table.path()),
                    "list the tiers from the smallest crowd to the largest");
            }
            tier_table.reject_unknown_keys();
            crowd.tiers.push_back(std::move(tier));
        }
    }
    if (!crowd.tiers.empty()) {
        scene_.tallies[index_of(crowd.tally)].nearest =
            std::max(crowd.tiers.front().fade_in[1].highest(), 1.0);
    }
    table.reject_unknown_keys();
    scene_.crowds.push_back(std::move(crowd));
}

void SoundReader::add_emitter(TableReader& table) {
    Emitter emitter{.sound = read_sound(table, {Zoning::By::position}), .source = read_file_use(table)};
    emitter.route = route_for(emitter.sound, emitter.source);
    emitter.law =
        table.find("sound_level") && !table.find("falloff") ? Falloff::Law::sound_level : Falloff::Law::taper;
    fields_.read(table, emitter_fields, emitter);
    table.reject_unknown_keys();
    scene_.emitters.push_back(std::move(emitter));
}

Sound SoundReader::read_sound(TableReader& table, Zoning usual) {
    Sound sound{.path = table.path(),
                .zoning = read_zoning(table, usual),
                .group = table.name("group", scene_.desk.groups),
                .entity_class = table.text("class").value_or("")};
    fields_.read(table, sound_fields, sound);
    sound.shy = table.flag("shy").value_or(false);
    const Range awake = FieldReader::read_range(table, awake_parameter);
    if (const Range rest = FieldReader::read_range(table, rest_parameter); rest.high > 0) {
        sound.duty = signals_.add_duty(sound.path, awake, rest);
    }
    if (const auto branch = table.text("branch")) {
        sound.branch = find_branch(*branch, "branch", table);
    }
    fields_.read(table, tone_fields, sound.tone);
    return sound;
}

bool SoundReader::belongs_inside(const Sound& sound) const {
    const auto rises = [&](const Control& control) {
        return std::ranges::any_of(control.curves(), [&](const Curve& curve) {
            return signals_.encloses(curve.signal) &&
                   curve.points.back().result > curve.points.front().result;
        });
    };
    bool inside = sound.zoning.by != Zoning::By::name || sound.zoning.named != world_zone ||
                  rises(sound.tone.gain_db) || rises(sound.tone.when);
    for (auto id = sound.branch; id; id = scene_.branches[index_of(*id)].parent) {
        const Branch& branch = scene_.branches[index_of(*id)];
        inside = inside || rises(branch.share) || rises(branch.tone.gain_db) || rises(branch.tone.when);
    }
    return inside;
}

Zoning SoundReader::read_zoning(TableReader& table, Zoning usual) const {
    if (const toml::node* const node = table.find("zone"); node && node->is_boolean()) {
        return node->as_boolean()->get() ? usual : Zoning{Zoning::By::exemption};
    }
    const auto name = table.text("zone");
    const auto zone = name ? signals_.zone_named(*name) : std::nullopt;
    if (name && !zone) {
        std::vector<std::string_view> names;
        if (is_worth_suggesting(table.diagnostics())) {
            std::ranges::transform(scene_.zones, std::back_inserter(names), &Zone::name);
        }
        const auto nearest = nearest_word(*name, names);
        table.diagnostics().error(
            table.place("zone"), fmt::format("there is no zone {}", in_quotes(*name)),
            nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                    : "name a zone, or write zone = false for a sound that no zone affects");
    }
    return zone ? Zoning{Zoning::By::name, *zone} : usual;
}

const Route* SoundReader::route_for(const Sound& sound, const FileUse& source) {
    return scene_.routes.keep(route_of({.path = source.file,
                                        .entity_class = sound.entity_class,
                                        .level = sound.sound_level,
                                        .group = sound.group},
                                       scene_.desk));
}

std::optional<BranchId> SoundReader::find_branch(const std::string& name, std::string_view key,
                                                 const TableReader& table) const {
    if (const auto found = branches_.find(name); found != branches_.end()) {
        return found->second;
    }
    std::vector<std::string_view> names;
    std::optional<std::string_view> nearest;
    if (is_worth_suggesting(table.diagnostics())) {
        for (const auto& [known, id] : branches_) {
            names.emplace_back(known);
            nearest = known.ends_with('/' + name) ? std::optional(names.back()) : nearest;
        }
    }
    nearest = nearest ? nearest : nearest_word(name, names);
    table.diagnostics().error(
        table.place(key),
        fmt::format("{} needs a branch {}, and there is none", table.path(), in_quotes(name)),
        nearest
            ? fmt::format("did you mean {}?", in_quotes(*nearest))
            : fmt::format("add a [[branch]] with name = {}, above any of its own branches", in_quotes(name)));
    return std::nullopt;
}

StemId SoundReader::add_stem(TableReader& table, const Sound& sound) {
    Stem stem{.source = read_file_use(table),
              .pitched = changes_pitch(sound.tone),
              .shuffle = FieldReader::read_range(table, shuffle_parameter),
              .zoning = sound.zoning};
    stem.route = route_for(sound, stem.source);
    for (auto id = sound.branch; id; id = scene_.branches[index_of(*id)].parent) {
        stem.pitched = stem.pitched || changes_pitch(scene_.branches[index_of(*id)].tone);
    }
    const auto id = next_id<StemId>(scene_.stems);
    scene_.stems.push_back(std::move(stem));
    return id;
}

}  // namespace roomtone
