// Linux only.
#include "io/device/driver_main.h"

#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>
#include <utility>

#include <pa_linux_alsa.h>
#include <portaudio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "io/device/alsa_card.h"
#include "io/device/card_feed.h"
#include "io/device/driver.h"
#include "io/device/packets.h"
#include "io/device/pulse_sink.h"
#include "io/device/real_time.h"

namespace roomtone {
namespace {

/// ALSA's "low" latency is too little for a thread that may have been refused real-time priority.
constexpr PaTime least_latency = 0.02;
/// For a block. A daemon that has hung must not hold up a sound server's other clients for good.
constexpr Seconds longest_wait{0.5};
/// Of a real-time thread's work, with no wait in it.
constexpr rlim_t longest_spin_microseconds = 200'000;

void tell(const Notice& notice) {
    packets::send(packets::driver_socket, notice);
}

bool parent_hangs_up(Seconds within) {
    return packets::wait_for(packets::driver_socket, 0, within);
}

/// Closes nothing, since that could hang.
[[noreturn]] void fail(std::string_view reason) {
    tell(notice::Failed{notice::Text(reason)});
    std::_Exit(EXIT_FAILURE);
}

void check(PaError error) {
    if (error < paNoError) {
        const char* const detail =
            error == paUnanticipatedHostError ? Pa_GetLastHostErrorInfo()->errorText : nullptr;
        fail(detail ? detail : Pa_GetErrorText(error));
    }
}

const PaHostApiInfo& host_api_of(PaDeviceIndex device) {
    return *Pa_GetHostApiInfo(Pa_GetDeviceInfo(device)->hostApi);
}

/// ALSA's plugins have threads of their own. It is for a stream that is known to work: with some devices
/// PortAudio spins and never calls back. The daemon reports a refusal, since it gets the same.
void make_threads_real_time() {
    // It spins on a card that is unplugged, too. On a single core, the daemon would never get to end it.
    std::signal(SIGXCPU, std::_Exit);
    const rlimit spin{longest_spin_microseconds, 2 * longest_spin_microseconds};
    setrlimit(RLIMIT_RTTIME, &spin);
    std::error_code ignored;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
        make_thread_real_time(std::stoi(thread.path().filename()));
    }
}

std::vector<PaDeviceIndex> tell_outputs() {
    std::vector<PaDeviceIndex> outputs;
    for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); ++index) {
        if (const PaDeviceInfo& info = *Pa_GetDeviceInfo(index); info.maxOutputChannels > 0) {
            outputs.push_back(index);
            const PaHostApiInfo& api = host_api_of(index);
            const auto sink = api.type == paALSA ? pulse_sink_channels(info.name) : std::nullopt;
            tell(notice::Found{notice::Text(info.name), notice::Text(api.name),
                               static_cast<std::size_t>(sink.value_or(info.maxOutputChannels)),
                               static_cast<int>(info.defaultSampleRate), index == Pa_GetDefaultOutputDevice(),
                               sink.has_value()});
        }
    }
    tell(notice::Listed{});
    return outputs;
}

/// A bare card has only some numbers of channels, such as 2, 6 and 8. One on USB has an order of its own.
Routing fitted_to_card(Routing routing, PaStreamParameters parameters) {
    const PaDeviceInfo& info = *Pa_GetDeviceInfo(parameters.device);
    const std::string name = info.name;
    const std::size_t bracket = name.rfind(" (hw:");
    if (bracket == std::string::npos) {
        return routing;
    }
    parameters.channelCount = static_cast<int>(routing.channels);
    while (parameters.channelCount < info.maxOutputChannels &&
           Pa_IsFormatSupported(nullptr, &parameters, info.defaultSampleRate) == paInvalidChannelCount) {
        ++parameters.channelCount;
    }
    routing.channels = static_cast<std::size_t>(parameters.channelCount);
    return rewired(routing,
                   wiring_of_card(name.substr(bracket + 2, name.size() - bracket - 3), routing.channels));
}

/// ALSA takes a rate within 1% for the one that was asked for, and JACK's can change as it plays.
int rate_of(PaStream* stream) {
    return static_cast<int>(std::lround(Pa_GetStreamInfo(stream)->sampleRate));
}

notice::Opened describe(PaStream* stream, PaDeviceIndex device) {
    notice::Opened opened{rate_of(stream), Seconds{Pa_GetStreamInfo(stream)->outputLatency}};
    if (host_api_of(device).type == paJACK) {
        // The stream's figure is this less a period, unsigned: a whole day, for a port with no latency.
        opened.latency = Seconds{Pa_GetDeviceInfo(device)->defaultLowOutputLatency};
    } else if (int card = -1;
               host_api_of(device).type == paALSA && PaAlsa_GetStreamOutputCard(stream, &card) == paNoError) {
        opened.remark = notice::Text(remark_on_mixer(card));
    }
    return opened;
}

int choose_rate(const PaStreamParameters& parameters, std::optional<int> wish) {
    for (const int rate : {wish.value_or(sample_rate), sample_rate}) {
        if (Pa_IsFormatSupported(nullptr, &parameters, rate) == paFormatIsSupported) {
            return rate;
        }
    }
    return static_cast<int>(Pa_GetDeviceInfo(parameters.device)->defaultSampleRate);
}

/// PortAudio's callback. It asks for each block as it takes the one before, so the daemon has a block's
/// time to render it. If that is not enough it waits, as it would if it did the rendering itself.
class Player {
public:
    Player(const Routing& routing, int rate)
        : feed_(routing, rate, [this](Block& block) { take(block); }), channels_(routing.channels) {}

    /// Any thread may ask.
    [[nodiscard]] bool called() const noexcept { return called_; }

    /// `context` is an optional that holds the player once the stream has started.
    static int on_buffer(const void* /*input*/, void* output, unsigned long frames,
                         const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags,
                         void* context) {
        Player& player = **static_cast<std::optional<Player>*>(context);
        player.fill({static_cast<float*>(output), frames * player.channels_},
                    (flags & paOutputUnderflow) != 0);
        return paContinue;
    }

private:
    void fill(std::span<float> buffer, bool late) {
        if (!called_.exchange(true)) {
            tell(notice::Hungry{});
        }
        // The daemon may still be starting, and JACK's other clients must not wait for that.
        flowing_ = flowing_ || packets::wait_for(packets::driver_socket, POLLIN, {});
        if (flowing_) {
            underruns_ += late ? 1 : 0;
            feed_.fill(buffer);
        } else {
            std::ranges::fill(buffer, 0.0F);
        }
    }

    void take(Block& block) {
        flowing_ = flowing_ && packets::wait_for(packets::driver_socket, POLLIN, longest_wait);
        if (flowing_ && packets::receive(packets::driver_socket, block)) {
            tell(notice::Hungry{std::exchange(underruns_, 0)});
        } else {
            block = {};
        }
    }

    CardFeed feed_;
    std::size_t channels_;
    unsigned underruns_ = 0;
    std::atomic<bool> called_ = false;
    bool flowing_ = false;
};

void play(PaDeviceIndex device, const Order& order) {
    PaStreamParameters parameters{
        .device = device,
        .sampleFormat = paFloat32,
        .suggestedLatency = std::max(Pa_GetDeviceInfo(device)->defaultLowOutputLatency, least_latency)};
    const Routing routing = fitted_to_card(order.routing, parameters);
    parameters.channelCount = static_cast<int>(routing.channels);
    const int rate = choose_rate(parameters, order.rate);
    if (order.buffer_frames) {
        parameters.suggestedLatency = static_cast<double>(*order.buffer_frames) / rate;
    }

    std::optional<Player> player;
    PaStream* stream = nullptr;
    check(Pa_OpenStream(&stream, nullptr, &parameters, rate, paFramesPerBufferUnspecified, paNoFlag,
                        Player::on_buffer, &player));
    const notice::Opened opened = describe(stream, device);
    player.emplace(routing, opened.rate);
    tell(opened);
    check(Pa_StartStream(stream));
    for (bool hurried = false; !parent_hangs_up(Seconds{0.1});) {
        if (Pa_IsStreamActive(stream) != 1) {
            fail("it has gone");
        }
        if (rate_of(stream) != opened.rate) {
            fail("its rate has changed");
        }
        // JACK sees to its own threads' priority.
        if (host_api_of(device).type == paJACK) {
            tell(notice::Connected{});
        } else if (player->called() && !std::exchange(hurried, true)) {
            make_threads_real_time();
        }
    }
    Pa_StopStream(stream);
}

}  // namespace

void run_driver() {
    prctl(PR_SET_NAME, "roomtone-driver");
    // One of PortAudio's assertions would otherwise leave a core dump at every attempt.
    std::signal(SIGABRT, std::_Exit);
    std::thread([] {
        while (!parent_hangs_up(std::chrono::hours(1))) {
        }
        std::this_thread::sleep_for(driver_closing_time);
        std::_Exit(EXIT_FAILURE);
    }).detach();

    check(Pa_Initialize());
    const std::vector<PaDeviceIndex> outputs = tell_outputs();
    if (Order order; packets::receive(packets::driver_socket, order)) {
        play(outputs.at(order.output), order);
    }
    // A client that just vanishes breaks up the sound of JACK's others.
    Pa_Terminate();
    std::_Exit(EXIT_SUCCESS);
}

}  // namespace roomtone
