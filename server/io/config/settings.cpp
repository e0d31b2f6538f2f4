#include "io/config/settings.h"

#include <fmt/format.h>

#include "io/config/key_path.h"

namespace roomtone {
namespace {

std::string path_of(std::string_view kind, const std::string& name) {
    return fmt::format("{}.{}", kind, name.contains('.') ? in_quotes(name) : printable(name));
}

/// Goes through a scene's tables, and their parameters.
class Lister {
public:
    /// With no prefix it lists the tables alone.
    Lister(const Scene& scene, std::optional<std::string_view> prefix, bool only_curves = false)
        : scene_(scene), prefix_(prefix), only_curves_(only_curves) {
        add_sounds();
        add_places();
        add_desk();
        add_signals();
    }

    std::vector<std::string> tables;
    std::vector<Setting> settings;

private:
    /// Whether anything in it is wanted.
    bool enter(std::string path, bool listed = true) {
        table_ = path + '.';
        if (listed && !prefix_) {
            tables.push_back(std::move(path));
        }
        return prefix_ && (table_.starts_with(*prefix_) || prefix_->starts_with(table_));
    }

    void add(const Parameter& parameter, std::span<const Control> elements, bool may_be_curve = false) {
        if (only_curves_ && std::ranges::all_of(elements, &Control::is_constant)) {
            return;
        }
        if (std::string path = table_ + std::string(parameter.key); path.starts_with(*prefix_)) {
            settings.push_back(
                {std::move(path), parameter, {elements.begin(), elements.end()}, may_be_curve});
        }
    }
    void add_value(const Parameter& parameter, double value) { add(parameter, std::array{Control(value)}); }
    void add_value(const Parameter& parameter, Range range) {
        add(parameter, std::array{Control(range.low), Control(range.high)});
    }
    void add_value(const Parameter& parameter, const Control& value) { add(parameter, {&value, 1}, true); }
    void add_value(const Parameter& parameter, std::span<const Control> values) {
        add(parameter, values, true);
    }

    template <typename Owner, std::size_t count>
    void add_fields(const std::array<Field<Owner>, count>& fields, const Owner& owner) {
        for (const Field<Owner>& field : fields) {
            std::visit([&](auto member) { add_value(field.parameter, owner.*member); }, field.member);
        }
    }

    bool enter_sound(const Sound& sound) {
        if (!enter(sound.path)) {
            return false;
        }
        add_fields(tone_fields, sound.tone);
        add_fields(sound_fields, sound);
        const Signal always{.awake = {awake_parameter.defaults[0], awake_parameter.defaults[1]}};
        const Signal& turns = sound.duty ? scene_.signals[index_of(*sound.duty)] : always;
        add_value(awake_parameter, turns.awake);
        add_value(rest_parameter, turns.rest);
        return true;
    }

    void add_callers(const auto& list, const auto& fields) {
        for (const auto& item : list) {
            if (const Caller& caller = scene_.caller(item.caller); enter_sound(caller.sound)) {
                add_fields(fields, item);
                add_fields(caller_fields, caller);
            }
        }
    }

    void add_sounds() {
        for (const Branch& branch : scene_.branches) {
            if (enter(path_of("branch", branch.name))) {
                add_fields(branch_fields, branch);
                add_fields(tone_fields, branch.tone);
            }
        }
        for (const Bed& bed : scene_.beds) {
            if (enter_sound(bed.sound)) {
                add_value(shuffle_parameter, scene_.stems[index_of(bed.stem)].shuffle);
            }
        }
        for (const Crowd& crowd : scene_.crowds) {
            if (enter_sound(crowd.sound)) {
                add_fields(crowd_fields, crowd);
            }
            for (const Tier& tier : crowd.tiers) {
                if (const Stem& stem = scene_.stems[index_of(tier.stem)]; enter(stem.source.user, false)) {
                    add_fields(tier_fields, tier);
                    add_value(shuffle_parameter, stem.shuffle);
                }
            }
        }
        for (const Emitter& emitter : scene_.emitters) {
            if (enter_sound(emitter.sound)) {
                add_fields(emitter_fields, emitter);
            }
        }
        add_callers(scene_.scatters, scatter_fields);
        add_callers(scene_.swarms, swarm_fields);
        add_callers(scene_.events, event_fields);
    }

    void add_places() {
        if (enter("world")) {
            add_fields(world_fields, scene_.world);
            add_fields(wall_fields, scene_.world.outside);
        }
        for (const Zone& zone : scene_.zones) {
            if (enter(path_of("zone", zone.name))) {
                add_fields(zone_fields, zone);
                add_fields(wall_fields, zone);
            }
        }
        for (const Space& space : scene_.spaces) {
            if (enter(path_of("space", space.name))) {
                add_value(space_size_parameter, Range{space.width, space.height});
                add_fields(space_fields, space);
            }
        }
        // The scene's own come before the built-in ones.
        for (std::size_t i = dsp_presets; i < scene_.reverbs.size() + dsp_presets; ++i) {
            const auto id = static_cast<ReverbId>(i % scene_.reverbs.size());
            if (id != no_reverb && enter(path_of("reverb", scene_.reverbs[id].name))) {
                add_fields(reverb_fields, scene_.reverbs[id]);
            }
        }
        for (const Material& material : std::span(scene_.materials).subspan(1)) {
            if (const auto [low, mid, high] = material.absorption;
                enter(path_of("material", material.name))) {
                Parameter in_bands = absorption_parameter;
                in_bands.defaults.fill(absorption_parameter.defaults[0]);
                add(in_bands, std::array{Control(low), Control(mid), Control(high)});
                add_fields(material_fields, material);
            }
        }
    }

    void add_rows(const std::string& owner, const std::map<GroupId, MixRow>& rows) {
        const MixRow unlisted = with_defaults(row_fields);
        for (std::uint32_t i = 0; i < scene_.desk.groups.size(); ++i) {
            if (enter(path_of(owner, scene_.desk.groups[GroupId{i}].name), false)) {
                add_fields(row_fields, rows.contains(GroupId{i}) ? rows.at(GroupId{i}) : unlisted);
            }
        }
    }

    void add_desk() {
        const Desk& desk = scene_.desk;
        for (const MixGroup& group : desk.groups) {
            // A table in the scene would add a rule to those in one of Source's files, not change them.
            if (const MixRule& rule = desk.rules[index_of(group.rule)];
                rule.place.file == 0 && enter(path_of("group", group.name))) {
                add_fields(rule_fields, rule);
            }
        }
        std::vector mixers(desk.mixers.begin(), desk.mixers.end());
        if (desk.groups.size() > 0 && !desk.mixers.find(Desk::default_mixer)) {
            mixers.push_back({.name = std::string(Desk::default_mixer)});
        }
        for (const Mixer& mixer : mixers) {
            if (enter(path_of("mixer", mixer.name))) {
                add_rows(path_of("mixer", mixer.name), mixer.rows);
            }
        }
        for (const Layer& layer : desk.layers) {
            if (enter(path_of("layer", layer.name))) {
                add_fields(layer_fields, layer);
                add_rows(path_of("layer", layer.name), layer.rows);
            }
        }
    }

    void add_signals() {
        for (const Signal& signal : scene_.signals) {
            using enum Signal::Source;
            const bool listed = signal.source != zone && signal.source != space && signal.source != material;
            if (signal.source == duty || !enter("signal." + printable(signal.name), listed)) {
                continue;
            }
            for (const Field<Signal>& field : signal_fields) {
                if (signal.has_use_for(field.parameter.key)) {
                    add_fields(std::array{field}, signal);
                }
            }
        }
    }

    const Scene& scene_;
    std::optional<std::string_view> prefix_;
    bool only_curves_;
    std::string table_;
};

std::string as_toml(const Control& control, const Scene& scene) {
    std::vector<std::string> curves;
    for (const Curve& curve : control.curves()) {
        std::vector<std::string> points;
        points.reserve(curve.points.size());
        for (const auto& [value, result] : curve.points) {
            points.push_back(fmt::format("[{}, {}]", value, result));
        }
        curves.push_back(fmt::format("{} = [{}]", toml_key(scene.signals[index_of(curve.signal)].name),
                                     fmt::join(points, ", ")));
    }
    return curves.empty() ? fmt::format("{}", control.lowest())
                          : fmt::format("{{ {} }}", fmt::join(curves, ", "));
}

}  // namespace

std::vector<Setting> settings_of(const Scene& scene, std::string_view prefix) {
    return Lister(scene, prefix).settings;
}

std::vector<Setting> curved_settings_of(const Scene& scene) {
    return Lister(scene, "", true).settings;
}

std::vector<std::string> tables_of(const Scene& scene) {
    return Lister(scene, std::nullopt).tables;
}

std::string as_toml(const Setting& setting, const Scene& scene) {
    std::vector<std::string> elements;
    elements.reserve(setting.elements.size());
    for (const Control& element : setting.elements) {
        elements.push_back(as_toml(element, scene));
    }
    return elements.size() == 1 ? elements.front() : fmt::format("[{}]", fmt::join(elements, ", "));
}

}  // namespace roomtone
