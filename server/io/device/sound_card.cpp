#include <algorithm>
#include <atomic>
#include <cctype>
#include <vector>

#include <fmt/format.h>
#include <portaudio.h>

#include "core/base/text.h"
#include "io/device/null_device.h"
#include "io/device/quiet_stderr.h"

namespace roomtone {
namespace {

/// ALSA's callback is not real-time by default, and its "low" latency is too little for that.
constexpr PaTime least_latency = 0.02;

/// Keeps PortAudio initialised. Terminating it also closes any open stream.
class Library {
public:
    Library() = default;
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() {
        if (error_ == paNoError) {
            Pa_Terminate();
        }
    }

    [[nodiscard]] PaError error() const noexcept { return error_; }

private:
    PaError error_ = Pa_Initialize();
};

struct Output {
    PaDeviceIndex index = paNoDevice;
    const PaDeviceInfo* info = nullptr;
    std::string full_name;
};

std::vector<Output> list_outputs() {
    std::vector<Output> outputs;
    for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); ++index) {
        if (const PaDeviceInfo* const info = Pa_GetDeviceInfo(index); info->maxOutputChannels > 0) {
            outputs.push_back(
                {index, info,
                 fmt::format("{} ({})", printable(info->name), Pa_GetHostApiInfo(info->hostApi)->name)});
        }
    }
    return outputs;
}

Result<Output> choose_output(const std::vector<Output>& outputs, const std::string& name) {
    if (name.empty()) {
        const auto usual = std::ranges::find(outputs, Pa_GetDefaultOutputDevice(), &Output::index);
        return usual == outputs.end() ? outputs.front() : *usual;
    }
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    auto found =
        std::ranges::find_if(outputs, [&](const Output& output) { return output.info->name == name; });
    if (found == outputs.end()) {
        found = std::ranges::find_if(outputs, [&](const Output& output) {
            return !std::ranges::search(output.full_name, name, {}, lower, lower).empty();
        });
    }
    if (found != outputs.end()) {
        return *found;
    }
    std::string choices;
    for (const Output& output : outputs) {
        choices += fmt::format("\"{}\", ", output.full_name);
    }
    return failure("there is no output called {}; the choices for --device are {}\"null\"", in_quotes(name),
                   choices);
}

class SoundCard final : public Device {
public:
    SoundCard(std::unique_ptr<Library> library, const Output& output, const Layout& layout)
        : name_(output.full_name), layout_(layout), library_(std::move(library)) {}

    [[nodiscard]] const Layout& layout() const noexcept override { return layout_; }

    Result<> open(const Output& output) {
        const PaStreamParameters parameters{
            .device = output.index,
            .channelCount = static_cast<int>(layout().speakers),
            .sampleFormat = paFloat32,
            .suggestedLatency = std::max(output.info->defaultLowOutputLatency, least_latency)};
        const PaError error = Pa_OpenStream(&stream_, nullptr, &parameters, sample_rate,
                                            paFramesPerBufferUnspecified, paNoFlag, on_buffer, this);
        if (error == paInvalidSampleRate) {
            return failure("{} runs at {} Hz, and Roomtone needs {}", name_, output.info->defaultSampleRate,
                           sample_rate);
        }
        return checked(error);
    }

    void start(BlockSource source) override {
        adapter_.emplace(layout().speakers, std::move(source));
        playing_ = Pa_StartStream(stream_) == paNoError;
    }

    [[nodiscard]] DeviceState state() const override {
        return {.playing = playing_, .name = name_, .rate = sample_rate, .underruns = underruns_};
    }

private:
    [[nodiscard]] Result<> checked(PaError error) const {
        if (error != paNoError) {
            return failure("cannot play through {}: {}; choose another output with --device", name_,
                           Pa_GetErrorText(error));
        }
        return {};
    }

    static int on_buffer(const void* /*input*/, void* output, unsigned long frames,
                         const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags,
                         void* context) {
        SoundCard& card = *static_cast<SoundCard*>(context);
        card.underruns_ += (flags & paOutputUnderflow) != 0 ? 1 : 0;
        card.adapter_->fill({static_cast<float*>(output), frames * card.layout().speakers});
        return paContinue;
    }

    std::string name_;
    Layout layout_;
    std::atomic<bool> playing_ = false;
    std::optional<BlockAdapter> adapter_;
    std::atomic<std::size_t> underruns_ = 0;
    PaStream* stream_ = nullptr;
    std::unique_ptr<Library> library_;  ///< Last, so that the callbacks end before what they use goes.
};

Result<std::unique_ptr<Device>> open_sound_card(const std::string& name, std::optional<Layout> layout) {
    const QuietStderr quiet;
    auto library = std::make_unique<Library>();
    if (library->error() != paNoError) {
        return failure("cannot start PortAudio: {}; --device null plays without it",
                       Pa_GetErrorText(library->error()));
    }
    const std::vector<Output> outputs = list_outputs();
    if (outputs.empty() && name.empty()) {
        return nullptr;
    }
    const auto output = choose_output(outputs, name);
    if (!output) {
        return failure(output);
    }
    const std::size_t channels = output->info->maxOutputChannels;
    if (layout && layout->speakers > channels) {
        return failure("{} has {} channels, and --layout {} needs {}", output->full_name, channels,
                       layout->name, layout->speakers);
    }
    const Layout best =
        *std::ranges::find_if(all_layouts, [&](const Layout& each) { return each.speakers <= channels; });
    auto card = std::make_unique<SoundCard>(std::move(library), *output, layout.value_or(best));
    if (const auto opened = card->open(*output); !opened) {
        return failure(opened);
    }
    return card;
}

}  // namespace

Result<std::unique_ptr<Device>> open_device(const DeviceSettings& settings, DeviceLog log) {
    if (settings.name != null_device_name) {
        auto card = open_sound_card(settings.name, settings.layout);
        if (!card || *card) {
            return card;
        }
        log.warn("no sound card was found, so the daemon runs on the null device and nothing will be heard");
    }
    return open_null_device(settings.layout.value_or(quad_layout));
}

}  // namespace roomtone
