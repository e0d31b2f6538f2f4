#pragma once

#include "io/media/seam.h"
#include "io/media/sound_file.h"

namespace roomtone {

/// A sound file as an endless signal at its own rate: any intro, then its loop, seamlessly, for ever.
class LoopReader {
public:
    static Result<LoopReader> open(SoundFile file);

    Result<> read(std::span<float> interleaved);

    /// Goes on from that many frames into the loop.
    Result<> jump_to(std::size_t frame);
    [[nodiscard]] const SoundFile& file() const noexcept { return file_; }
    /// From this frame of the signal on, it repeats exactly.
    [[nodiscard]] std::size_t periodic_from() const noexcept { return file_.loop().start + seam_.reach; }

private:
    LoopReader(SoundFile file, Seam seam);
    /// Mends those of the frames just read that lie in the half of the seam that begins at `start`.
    void mend(std::span<float> interleaved, std::size_t start, std::size_t offset_in_seam) const;

    SoundFile file_;
    Seam seam_;
    std::size_t frame_ = 0;
    /// An intro runs into the loop's start by itself, so that needs no mending the first time.
    bool coming_from_intro_;
};

}  // namespace roomtone
