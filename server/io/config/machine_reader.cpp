#include "io/config/machine_reader.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "io/config/numbers.h"
#include "io/config/scene_texts.h"

namespace roomtone {
namespace {

namespace keys = machine_keys;

constexpr auto top_level_keys = std::to_array<std::string_view>(
    {"scene", "device", keys::rate.key, keys::buffer.key, "layout", "sofa", keys::volume.key, keys::port.key,
     keys::web_port.key, "remote", "speaker", "subwoofer"});

std::optional<double> optional_number(TableReader& table, const Parameter& parameter) {
    const toml::node* const node = table.find(parameter.key);
    return node ? check_number(*node, parameter, table) : std::nullopt;
}

template <typename Whole>
std::optional<Whole> whole_number(TableReader& table, const Parameter& parameter) {
    const auto number = optional_number(table, parameter);
    if (number && *number != std::round(*number)) {
        table.diagnostics().error(table.place(parameter.key),
                                  fmt::format("{} cannot be {}", table.path_of(parameter.key), *number),
                                  "use a whole number");
        return std::nullopt;
    }
    return number ? std::optional(static_cast<Whole>(*number)) : std::nullopt;
}

/// In TOML, a key at the end of a file belongs to the last table.
void reject_other_keys(TableReader& table) {
    for (const std::string_view key : top_level_keys) {
        if (std::ranges::contains(table.other_entries(), key, &Entry::name)) {
            table.diagnostics().error(table.place(key),
                                      fmt::format("{} is not a key of {}", key, table.path()),
                                      "move it above the first [table]");
            table.accept(key);
        }
    }
    table.reject_unknown_keys();
}

std::optional<Layout> read_layout(TableReader& table) {
    const toml::node* const node = table.find("layout");
    for (const Layout& plain : {mono_layout, stereo_layout, quad_layout}) {
        if (node != nullptr && node->value<std::string_view>() == with_lfe(plain).name) {
            table.diagnostics().error(
                place_of(*node), fmt::format("layout cannot be {}", in_quotes(with_lfe(plain).name)),
                fmt::format("use {}, and add a [subwoofer] table", in_quotes(plain.name)));
            return std::nullopt;
        }
    }
    std::vector<std::string_view> names;
    std::ranges::transform(named_layouts(), std::back_inserter(names), &Layout::name);
    const auto chosen = table.choice("layout", names);
    return chosen ? std::optional(named_layouts()[*chosen]) : std::nullopt;
}

void read_subwoofer(TableReader& table, Machine& machine) {
    machine.feed.subwoofer = {{static_cast<float>(read_number(table, keys::crossover))},
                              {read_number(table, keys::bass_gain)},
                              table.flag("high_pass").value_or(true)};
    reject_other_keys(table);
    if (machine.layout && is_binaural(*machine.layout)) {
        table.diagnostics().error(table.place(), "headphones have no subwoofer",
                                  "remove this table, or choose another layout");
    } else if (machine.layout) {
        machine.layout = with_lfe(*machine.layout);
    }
}

/// Reads the tables [speaker.NAME].
class SpeakerReader {
public:
    SpeakerReader(Machine& machine, Diagnostics& diagnostics)
        : machine_(machine), diagnostics_(diagnostics) {}

    void read(const std::string& name, TableReader& table) {
        const auto channel = whole_number<std::size_t>(table, keys::channel);
        const auto angle = optional_number(table, keys::angle);
        const FeedSettings::Alignment alignment{{read_number(table, keys::trim)},
                                                Seconds{read_number(table, keys::delay)}};
        reject_other_keys(table);
        const auto speaker = find(name, table.place());
        if (!speaker) {
            return;
        }
        machine_.feed.speakers[*speaker] = alignment;
        if (angle) {
            turn(machine_.layout->places[*speaker], *angle, table);
        }
        has_channel_key_[*speaker] = table.find(keys::channel.key) != nullptr;
        if (channel) {
            wire(*speaker, *channel, table.place(keys::channel.key));
        }
    }

    /// A speaker left to the usual order could land on another's channel, so a map is whole or absent.
    void finish() {
        for (std::size_t i = 0; first_channel_ && i < machine_.layout->speakers; ++i) {
            machine_.channel_map.push_back(channels_[i] - 1);
            if (!has_channel_key_[i]) {
                diagnostics_.error(
                    *first_channel_, fmt::format("{} has no channel, though others have", name(i)),
                    fmt::format("give it one under [speaker.{}], or remove them all", name(i)));
            }
        }
    }

private:
    [[nodiscard]] std::string_view name(std::size_t speaker) const {
        return name_of(machine_.layout->places[speaker].role);
    }

    [[nodiscard]] std::optional<std::size_t> find(const std::string& wanted, Place place) const {
        if (!machine_.layout) {
            return std::nullopt;
        }
        const Result<std::size_t> found = speaker_named(wanted, *machine_.layout);
        if (!found) {
            diagnostics_.error(place,
                               fmt::format("{} has no speaker {}", machine_.layout->name, in_quotes(wanted)),
                               found.error());
        }
        return found ? std::optional(*found) : std::nullopt;
    }

    void turn(Speaker& speaker, double angle, const TableReader& table) const {
        const Place place = table.place(keys::angle.key);
        if (is_binaural(*machine_.layout) || speaker.role == Role::lfe) {
            diagnostics_.error(
                place, fmt::format("{} has no angle", speaker.role == Role::lfe ? "the LFE" : "an ear"),
                "remove it");
        } else if (angle * speaker.degrees < 0 && std::abs(angle) < keys::angle.max) {
            // Standards for loudspeakers count the other way round.
            diagnostics_.warning(
                place,
                fmt::format("{} is on the listener's {}", name_of(speaker.role),
                            angle > 0 ? "right" : "left"),
                fmt::format("angles go clockwise from straight ahead; did you mean {}?", -angle));
        }
        speaker.degrees = static_cast<float>(angle);
    }

    void wire(std::size_t speaker, std::size_t channel, Place place) {
        if (const auto* const taken = std::ranges::find(channels_, channel); taken != channels_.end()) {
            diagnostics_.error(
                place, fmt::format("channel {} already plays {}", channel, name(taken - channels_.begin())),
                "give each speaker its own");
        }
        channels_[speaker] = channel;
        first_channel_ = first_channel_.value_or(place);
    }

    Machine& machine_;
    Diagnostics& diagnostics_;
    /// By speaker, from 1.
    std::array<std::size_t, max_speakers> channels_{};
    std::array<bool, max_speakers> has_channel_key_{};
    std::optional<Place> first_channel_;
};

void read_room(TableReader& top_level, Machine& machine) {
    Diagnostics& diagnostics = top_level.diagnostics();
    machine.layout = read_layout(top_level);
    machine.feed.volume = {read_number(top_level, keys::volume)};
    auto subwoofer = top_level.table("subwoofer");
    auto tables = top_level.named_tables("speaker");
    machine.sets_speakers = subwoofer || !tables.empty();
    if (machine.sets_speakers && !top_level.find("layout")) {
        diagnostics.error(tables.empty() ? subwoofer->place() : tables.front().second.place(),
                          "the file has settings for speakers, but no layout",
                          R"(add one above the first table, such as layout = "quad")");
    }
    if (subwoofer) {
        read_subwoofer(*subwoofer, machine);
    }
    SpeakerReader speakers(machine, diagnostics);
    for (auto& [name, table] : tables) {
        speakers.read(name, table);
    }
    speakers.finish();
}

}  // namespace

Result<std::size_t> speaker_named(std::string_view name, const Layout& layout) {
    std::vector<std::string_view> names;
    for (const Speaker& speaker : layout.channels()) {
        names.push_back(name_of(speaker.role));
    }
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return found - names.begin();
    }
    // The nearest name to a real speaker's is only another speaker.
    return std::ranges::contains(role_names, name) ? failure("use one of: {}", fmt::join(names, ", "))
                                                   : failure("{}", suggest(name, names));
}

bool is_machine_file(const std::filesystem::path& path) {
    Diagnostics unheard("");
    std::optional<std::string> text;
    const std::vector<Entry> entries = entries_of(read_toml(path, text, unheard).value_or(toml::table{}));
    return 2 * std::ranges::count_if(
                   entries,
                   [](const Entry& entry) { return nearest_word(entry.name, top_level_keys).has_value(); }) >
           std::ssize(entries);
}

Machine read_machine(const std::filesystem::path& path, Diagnostics& diagnostics) {
    Machine machine;
    std::optional<std::string> text;
    const auto document = read_toml(path, text, diagnostics);
    if (!document) {
        return machine;
    }
    TableReader top_level(*document, "", {}, diagnostics);
    const auto beside = [&](const std::string& name) { return folder_of(path) / portable_path(name); };
    for (const Entry& scene : top_level.texts("scene")) {
        machine.scenes.push_back({beside(scene.name), scene.place});
    }
    machine.device = top_level.text("device").value_or("");
    machine.rate = whole_number<int>(top_level, keys::rate);
    machine.buffer_frames = whole_number<std::size_t>(top_level, keys::buffer);
    if (const auto sofa = top_level.text("sofa")) {
        machine.sofa = {beside(*sofa), top_level.place("sofa")};
    }
    machine.port = whole_number<std::uint16_t>(top_level, keys::port);
    machine.web_port = whole_number<std::uint16_t>(top_level, keys::web_port);
    if (machine.port.value_or(0) != 0 && machine.port == machine.web_port) {
        diagnostics.error(top_level.place(keys::web_port.key), "web_port is the same as port",
                          "give each its own");
    }
    machine.remote = top_level.flag("remote").value_or(false);
    read_room(top_level, machine);
    top_level.reject_unknown_keys();
    return machine;
}

}  // namespace roomtone
