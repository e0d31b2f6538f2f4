#define AL_ALEXT_PROTOTYPES
#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include <AL/alext.h>
#include <AL/efx.h>

#include "bench/race/work.h"
#include "core/base/random.h"

namespace roomtone::test {
namespace {

/// Of each of the buffers that a streamed channel has queued.
constexpr std::size_t chunk_frames = 4'800;

std::vector<std::int16_t> stored(const Samples& samples) {
    std::vector<std::int16_t> shorts(samples.size());
    std::ranges::transform(samples, shorts.begin(),
                           [](float sample) { return static_cast<std::int16_t>(sample * INT16_MAX); });
    return shorts;
}

void fill(ALuint buffer, std::span<const std::int16_t> samples) {
    alBufferData(buffer, AL_FORMAT_MONO16, samples.data(), static_cast<ALsizei>(samples.size_bytes()),
                 sample_rate);
}

ALuint made_by(void (*generate)(ALsizei, ALuint*)) {
    ALuint name = 0;
    generate(1, &name);
    return name;
}

/// It renders with no device, on the caller's thread. Its streams come from memory, and not from a file.
class OpenAlRunner final : public Runner {
public:
    OpenAlRunner(const Work& work, std::string_view resampler) {
        const std::array<ALCint, 13> attributes{ALC_FORMAT_CHANNELS_SOFT,
                                                work.binaural ? ALC_STEREO_SOFT : ALC_QUAD_SOFT,
                                                ALC_FORMAT_TYPE_SOFT,
                                                ALC_FLOAT_SOFT,
                                                ALC_FREQUENCY,
                                                sample_rate,
                                                ALC_HRTF_SOFT,
                                                work.binaural ? ALC_TRUE : ALC_FALSE,
                                                ALC_MONO_SOURCES,
                                                static_cast<ALCint>(work.voices.size() + work.streamed),
                                                ALC_MAX_AUXILIARY_SENDS,
                                                1,
                                                0};
        context_ = alcCreateContext(device_, attributes.data());
        ALCint has_hrtf = 0;
        alcGetIntegerv(device_, ALC_HRTF_SOFT, 1, &has_hrtf);
        if (alcMakeContextCurrent(context_) == ALC_FALSE || (has_hrtf != 0) != work.binaural) {
            throw std::runtime_error("OpenAL Soft cannot play this layout");
        }
        while (
            !std::string_view(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, resampler_)).starts_with(resampler)) {
            if (++resampler_ == alGetInteger(AL_NUM_RESAMPLERS_SOFT)) {
                throw std::runtime_error("OpenAL Soft has no such resampler");
            }
        }
        const ALuint reverb = made_by(alGenEffects);
        alEffecti(reverb, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alEffectf(reverb, AL_REVERB_DECAY_TIME, Work::decay_seconds);
        slot_ = made_by(alGenAuxiliaryEffectSlots);
        alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(reverb));

        add_voices(work);
        while (streams_.size() < work.streamed) {
            add_stream();
        }
        alSourcePlayv(static_cast<ALsizei>(sources_.size()), sources_.data());
        if (alGetError() != AL_NO_ERROR) {
            throw std::runtime_error("OpenAL Soft refused some of the work");
        }
    }

    ~OpenAlRunner() override {
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    void run_block() override {
        alcMakeContextCurrent(context_);
        const double time = block_time.count() * blocks_++;
        if (time * Work::snapshots_per_second >= snapshots_) {
            ++snapshots_;
            move_listener(time);
            std::ranges::for_each(streams_, &Stream::refill);
        }
        alcRenderSamplesSOFT(device_, out_.data(), block_frames);
    }

    [[nodiscard]] float peak() const override { return std::ranges::max(out_); }

    [[nodiscard]] std::size_t sounding() override {
        alcMakeContextCurrent(context_);
        return std::ranges::count_if(sources_, [](ALuint source) {
            ALint state = 0;
            alGetSourcei(source, AL_SOURCE_STATE, &state);
            return state == AL_PLAYING;
        });
    }

private:
    struct Stream {
        void queue(ALuint buffer) {
            fill(buffer, std::span(samples).subspan(next, chunk_frames));
            next = (next + chunk_frames) % samples.size();
            alSourceQueueBuffers(source, 1, &buffer);
        }

        void refill() {
            ALint played = 0;
            for (alGetSourcei(source, AL_BUFFERS_PROCESSED, &played); played > 0; --played) {
                ALuint buffer = 0;
                alSourceUnqueueBuffers(source, 1, &buffer);
                queue(buffer);
            }
        }

        ALuint source = 0;
        std::vector<std::int16_t> samples;
        std::size_t next = 0;
    };

    ALuint add_source(Vec3 position, ALuint filter) {
        const ALuint source = sources_.emplace_back(made_by(alGenSources));
        alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler_);
        alSource3f(source, AL_POSITION, static_cast<float>(position.x), static_cast<float>(position.y),
                   static_cast<float>(position.z));
        alSourcef(source, AL_REFERENCE_DISTANCE, 2);
        alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter));
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(slot_), 0,
                   static_cast<ALint>(filter));
        return source;
    }

    void add_voices(const Work& work) {
        std::vector<ALuint> buffers;
        while (buffers.size() < std::min(Work::clips, work.voices.size())) {
            const auto samples = stored(Work::clip(buffers.size()));
            fill(buffers.emplace_back(made_by(alGenBuffers)), samples);
        }
        const ALuint filter = made_by(alGenFilters);
        alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        Random random(1, "starts");
        for (const Work::Voice& voice : work.voices) {
            // It takes a low-pass as its gain at 5 kHz.
            alFilterf(filter, AL_LOWPASS_GAINHF,
                      static_cast<float>(1 / std::sqrt(1 + std::pow(5'000 / voice.lowpass_hz, 4))));
            const ALuint source = add_source(voice.position, filter);
            alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers[voice.clip]));
            alSourcei(source, AL_LOOPING, AL_TRUE);
            alSourcef(source, AL_PITCH, static_cast<float>(voice.pitch));
            alSourcef(source, AL_SEC_OFFSET,
                      static_cast<float>(random.between(0, Work::clip_seconds * 0.99)));
        }
    }

    void add_stream() {
        const Vec3 side{streams_.size() % 2 == 0 ? -1.0 : 1.0, 0, 0};
        Stream& stream = streams_.emplace_back(
            Stream{add_source(side, AL_FILTER_NULL), stored(Work::stream(streams_.size()))});
        alSourcei(stream.source, AL_SOURCE_RELATIVE, AL_TRUE);
        for (int queued = 0; queued < 3; ++queued) {
            stream.queue(made_by(alGenBuffers));
        }
    }

    /// The updates are deferred, so that it works out each source's gains only once.
    static void move_listener(double time) {
        const Vec3 at = Work::position_at(time);
        const Vec3 forward = Work::forward_at(time);
        const std::array<float, 6> facing{
            static_cast<float>(forward.x), static_cast<float>(forward.y), 0, 0, 0, 1};
        alDeferUpdatesSOFT();
        alListener3f(AL_POSITION, static_cast<float>(at.x), static_cast<float>(at.y),
                     static_cast<float>(at.z));
        alListenerfv(AL_ORIENTATION, facing.data());
        alProcessUpdatesSOFT();
    }

    ALCdevice* device_ = alcLoopbackOpenDeviceSOFT(nullptr);
    ALCcontext* context_ = nullptr;
    ALint resampler_ = 0;
    ALuint slot_ = 0;
    std::vector<ALuint> sources_;
    std::vector<Stream> streams_;
    std::array<float, 4 * block_frames> out_{};
    int blocks_ = 0;
    int snapshots_ = 0;
};

}  // namespace

std::unique_ptr<Runner> openal_runner(const Work& work, std::string_view resampler) {
    return std::make_unique<OpenAlRunner>(work, resampler);
}

std::string openal_version() {
    const OpenAlRunner open(Work(0, 0, false), "");
    return alGetString(AL_VERSION);
}

}  // namespace roomtone::test
