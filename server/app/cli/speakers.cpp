#include <thread>

#include "app/cli/machine_options.h"
#include "app/cli/process.h"
#include "core/base/text.h"
#include "core/dsp/speaker_feed.h"
#include "core/dsp/speaker_tour.h"
#include "io/config/machine_reader.h"
#include "io/device/device.h"

namespace roomtone::cli {
namespace {

constexpr Seconds default_turn{2};

Result<std::vector<std::size_t>> channels_named(const std::vector<std::string>& names, const Layout& layout) {
    std::vector<std::size_t> channels;
    for (const std::string& name : names) {
        const auto channel = speaker_named(name, layout);
        if (!channel) {
            return failure("{} has no speaker {}; {}", layout.name, in_quotes(name), channel.error());
        }
        channels.push_back(*channel);
    }
    return names.empty() ? clockwise_channels(layout) : channels;
}

void announce(std::size_t channel, const Layout& layout, const Machine& machine) {
    const Role role = layout.places[channel].role;
    const std::string_view ear = role == Role::front_left ? ", the left ear" : ", the right ear";
    fmt::print(
        "{}{}{}\n", name_of(role), is_binaural(layout) ? ear : "",
        machine.channel_map.empty() ? "" : fmt::format(", on channel {}", machine.channel_map[channel] + 1));
    std::fflush(stdout);
}

/// Naming speakers that nothing reaches would send someone looking for a broken cable.
Result<> check_playing(const Device& device, const Machine& machine) {
    const DeviceState state = device.state();
    if (!state.playing && machine.device != null_device_name) {
        return failure("nothing can be heard: {}",
                       state.why_not.empty() ? "there is no sound card" : state.why_not);
    }
    return {};
}

Result<> play_in_turn(std::unique_ptr<Device> opened, const std::vector<std::size_t>& channels,
                      const Machine& machine, Seconds each) {
    SpeakerTour tour(opened->layout(), channels, each);
    SpeakerFeed feed(opened->layout(), machine.feed);
    // Its thread must end before those two do.
    const std::unique_ptr<Device> device = std::move(opened);
    const auto interrupted = catch_interruptions();
    device->start([&](Block& block) {
        tour.render(block);
        feed.align(block);
    });
    Result<> result = check_playing(*device, machine);
    if (result) {
        fmt::print("Playing {} on {}\n", device->layout().name, printable(device->state().name));
    }
    for (std::size_t named = 0; result && (!tour.is_over() || named < tour.begun());
         result = check_playing(*device, machine)) {
        for (; named < tour.begun(); ++named) {
            announce(channels[named], device->layout(), machine);
        }
        if (interrupted()) {
            tour.cut_short();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return result;
}

}  // namespace

Exit play_speakers(const Arguments& arguments) {
    const auto machine = load_machine(arguments);
    if (!machine) {
        return Exit::failed;
    }
    const auto inform = [](const std::string& news) { fmt::print(stderr, "roomtone: {}\n", news); };
    return finish(
        open_device(device_settings(*machine), {inform, warn}).and_then([&](std::unique_ptr<Device> device) {
            return channels_named(arguments.speakers, device->layout())
                .and_then([&](const std::vector<std::size_t>& channels) {
                    return play_in_turn(std::move(device), channels, *machine,
                                        arguments.seconds ? Seconds{*arguments.seconds} : default_turn);
                });
        }));
}

}  // namespace roomtone::cli
