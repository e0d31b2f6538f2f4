#include "io/device/rate_converter.h"

#include <new>

#include <soxr.h>

namespace roomtone {
namespace {

/// soxr's queues grow for up to 0.7 s of sound, and then never again.
constexpr std::size_t warm_up_seconds = 2;

soxr_t create(std::size_t speakers, int rate) {
    const soxr_io_spec_t planar = soxr_io_spec(SOXR_FLOAT32_S, SOXR_FLOAT32_S);
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_16_BITQ, 0);
    quality.passband_end = 0.8;
    // It holds back a whole transform, so they are as short as it allows.
    soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
    runtime.log2_min_dft_size = 8;
    runtime.log2_large_dft_size = 8;
    soxr_t made =
        soxr_create(sample_rate, rate, static_cast<unsigned>(speakers), nullptr, &planar, &quality, &runtime);
    if (!made) {
        throw std::bad_alloc();
    }
    return made;
}

}  // namespace

RateConverter::RateConverter(std::size_t speakers, int rate) : soxr_(create(speakers, rate), soxr_delete) {
    const BlockSource silence = [](Block& /*already_silent*/) {};
    Block unheard;
    for (std::size_t frames = 0; frames < warm_up_seconds * rate; frames += block_frames) {
        pull(silence, unheard);
    }
}

void RateConverter::pull(const BlockSource& source, Block& out) {
    for (std::size_t full = convert(0, out, 0); full < block_frames;
         full = convert(block_frames, out, full)) {
        source(drawn_);
    }
}

std::size_t RateConverter::convert(std::size_t frames, Block& out, std::size_t start) {
    std::array<const float*, max_speakers> from{};
    std::array<float*, max_speakers> to{};
    for (std::size_t speaker = 0; speaker < max_speakers; ++speaker) {
        from[speaker] = drawn_.speakers[speaker].data();
        to[speaker] = &out.speakers[speaker][start];
    }
    // With nowhere to say how much it took, it takes all.
    std::size_t made = 0;
    soxr_process(soxr_.get(), static_cast<soxr_in_t>(from.data()), frames, nullptr,
                 static_cast<soxr_out_t>(to.data()), block_frames - start, &made);
    return start + made;
}

}  // namespace roomtone
