#include "app/cli/machine_options.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "io/config/machine_reader.h"
#include "io/device/device.h"
#include "io/media/sofa_file.h"

namespace roomtone::cli {
namespace {

static_assert(machine_keys::rate.min == DeviceSettings::lowest_rate &&
              machine_keys::rate.max == DeviceSettings::highest_rate &&
              machine_keys::buffer.min == DeviceSettings::least_buffer_frames &&
              machine_keys::buffer.max == DeviceSettings::most_buffer_frames &&
              machine_keys::channel.max == DeviceSettings::most_channels);

/// The file's own layout keeps its speakers' settings. Any other means other speakers.
void change_layout(Machine& machine, const Layout& layout) {
    const bool has_subwoofer = machine.feed.subwoofer.has_value();
    if (machine.layout &&
        machine.layout->name == (has_subwoofer && !is_binaural(layout) ? with_lfe(layout) : layout).name) {
        return;
    }
    if (machine.sets_speakers) {
        warn(fmt::format(
            "the machine file's speakers are not {}, so its [speaker] and [subwoofer] tables are left out",
            layout.name));
    }
    machine.layout = layout;
    machine.channel_map.clear();
    machine.feed = {.volume = machine.feed.volume};
}

void add_head(Machine& machine, Diagnostics& diagnostics) {
    if (auto head = load_head(machine.sofa.path)) {
        machine.layout->head = std::move(*head);
    } else {
        diagnostics.error(machine.sofa.place, head.error(),
                          machine.sofa.path.empty()
                              ? "install libmysofa1 again, or name a SOFA file with --sofa"
                              : "name another SOFA file, or none for the one that comes with libmysofa");
    }
}

}  // namespace

Diagnostics diagnostics_for_machine(const Arguments& arguments) {
    return Diagnostics(arguments.machine.empty() ? "roomtone" : printable(arguments.machine));
}

Machine load_machine(const Arguments& arguments, Diagnostics& diagnostics) {
    Machine machine = arguments.machine.empty() ? Machine{} : read_machine(arguments.machine, diagnostics);
    machine.device = arguments.device.value_or(machine.device);
    machine.rate = arguments.rate ? arguments.rate : machine.rate;
    machine.buffer_frames = arguments.buffer_frames ? arguments.buffer_frames : machine.buffer_frames;
    // Two rooms would race for the usual web port at each boot, and a laptop would tune the winner.
    if (const std::uint16_t port = machine.port.value_or(0);
        !arguments.port && !machine.web_port && port != 0 && port != default_port) {
        machine.web_port = static_cast<std::uint16_t>(port + 1);
    }
    machine.port = arguments.port ? arguments.port : machine.port;
    machine.web_port = arguments.web_port ? arguments.web_port : machine.web_port;
    machine.remote = arguments.remote.value_or(machine.remote);
    if (arguments.layout) {
        change_layout(machine, *arguments.layout);
    }
    if (!arguments.sofa.empty()) {
        machine.sofa = {arguments.sofa};
    }
    if (machine.layout && is_binaural(*machine.layout)) {
        add_head(machine, diagnostics);
    } else if (!arguments.sofa.empty()) {
        warn("--sofa does nothing without --layout binaural");
    }
    return machine;
}

std::optional<Machine> load_machine(const Arguments& arguments) {
    Diagnostics diagnostics = diagnostics_for_machine(arguments);
    Machine machine = load_machine(arguments, diagnostics);
    return passes(diagnostics) ? std::optional(std::move(machine)) : std::nullopt;
}

Arguments with_scenes_of(const Machine& machine, Arguments arguments, Diagnostics& diagnostics) {
    if (!arguments.file.empty()) {
        return arguments;
    }
    for (const auto& [path, place] : machine.scenes) {
        if (const auto size = regular_file_size(path); !size) {
            diagnostics.error(
                place, fmt::format("cannot read the scene {}: {}", in_quotes(path.string()), size.error()),
                "give its whole path, or its path from this file's folder");
        } else if (arguments.file.empty()) {
            arguments.file = path;
        } else {
            arguments.more_scenes.push_back(path);
        }
    }
    return arguments;
}

DeviceSettings device_settings(const Machine& machine) {
    return {.name = machine.device,
            .layout = machine.layout,
            .rate = machine.rate,
            .buffer_frames = machine.buffer_frames,
            .channel_map = machine.channel_map};
}

Result<std::uint16_t> port_of(std::optional<std::uint16_t> given, const std::string& machine_file) {
    if (given || machine_file.empty()) {
        return given.value_or(default_port);
    }
    Diagnostics diagnostics(printable(machine_file));
    const Machine machine = read_machine(machine_file, diagnostics);
    if (diagnostics.has_errors() && !passes(diagnostics)) {
        return failure("the machine file cannot be used");
    }
    return machine.port.value_or(default_port);
}

std::string describe(const Machine& machine) {
    std::string text = fmt::format(
        "{} on {}, at {:g} dB; port {}{}\n", machine.layout ? machine.layout->name : "any layout",
        machine.device.empty() ? "the default device" : in_quotes(machine.device), machine.feed.volume.value,
        machine.port.value_or(default_port), machine.remote ? ", open to other hosts" : "");
    for (std::size_t i = 0; machine.sets_speakers && i < machine.layout->speakers; ++i) {
        const Speaker& speaker = machine.layout->places[i];
        const auto& [trim, delay] = machine.feed.speakers[i];
        const bool has_angle = speaker.role != Role::lfe && !is_binaural(*machine.layout);
        text += fmt::format(
            "  {:<12}{:>5} {:+6.1f} dB {:5.1f} ms{}\n", name_of(speaker.role),
            has_angle ? fmt::format("{:g}°", speaker.degrees) : "", trim.value, 1'000 * delay.count(),
            machine.channel_map.empty() ? "" : fmt::format("  channel {}", machine.channel_map[i] + 1));
    }
    if (const auto& subwoofer = machine.feed.subwoofer) {
        text += fmt::format("  The LFE {} the bass below {:g} Hz, at {:g} dB\n",
                            subwoofer->high_pass ? "takes over" : "adds to", subwoofer->crossover.value,
                            subwoofer->gain.value);
    }
    return text;
}

}  // namespace roomtone::cli
