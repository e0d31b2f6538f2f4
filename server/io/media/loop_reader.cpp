#include "io/media/loop_reader.h"

#include <algorithm>

namespace roomtone {

Result<LoopReader> LoopReader::open(SoundFile file) {
    auto seam = plan_seam(file);
    if (!seam) {
        return failure(seam);
    }
    return file.seek(0).transform([&] { return LoopReader(std::move(file), std::move(*seam)); });
}

LoopReader::LoopReader(SoundFile file, Seam seam)
    : file_(std::move(file)), seam_(std::move(seam)), coming_from_intro_(file_.loop().start > 0) {}

Result<> LoopReader::read(std::span<float> interleaved) {
    const SoundFile::Loop loop = file_.loop();
    const std::size_t channels = file_.selected().size();
    while (!interleaved.empty()) {
        if (frame_ == loop.end) {
            if (auto sought = file_.seek(loop.start); !sought) {
                return sought;
            }
            frame_ = loop.start;
            coming_from_intro_ = false;
        }
        const std::size_t frames = std::min(interleaved.size() / channels, loop.end - frame_);
        const std::span<float> run = interleaved.first(frames * channels);
        if (auto done = file_.read(run); !done) {
            return done;
        }
        mend(run, loop.end - seam_.reach, 0);
        if (!coming_from_intro_) {
            mend(run, loop.start, seam_.reach);
        }
        frame_ += frames;
        interleaved = interleaved.subspan(run.size());
    }
    return {};
}

Result<> LoopReader::jump_to(std::size_t frame) {
    frame_ = file_.loop().start + frame;
    coming_from_intro_ = false;
    return file_.seek(frame_);
}

void LoopReader::mend(std::span<float> interleaved, std::size_t start, std::size_t offset_in_seam) const {
    const std::size_t channels = seam_.repairs.size();
    const std::size_t end = std::min(frame_ + interleaved.size() / channels, start + seam_.reach);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const auto& [keep, add] = seam_.repairs[channel];
        for (std::size_t frame = std::max(frame_, start); frame < end && !keep.empty(); ++frame) {
            const std::size_t in_seam = frame - start + offset_in_seam;
            float& sample = interleaved[(frame - frame_) * channels + channel];
            sample = sample * keep[in_seam] + add[in_seam];
        }
    }
}

}  // namespace roomtone
