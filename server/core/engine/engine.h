#pragma once

#include <cstdint>

#include "core/dsp/limiter.h"
#include "core/engine/transport.h"
#include "core/render/renderer.h"
#include "core/resolve/resolver.h"

namespace roomtone {

/// A deterministic state machine: ordered inputs go in, and blocks of audio come out. It has no
/// thread, clock, socket or file, and once built it never allocates, frees, locks or throws.
class Engine {
public:
    /// `prepared` must outlive it.
    Engine(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed);

    /// Takes effect in the next block. Whatever it replaces is left in `input`, for the caller to free.
    void apply(Input& input) noexcept;
    /// What the next block would like to play, after the inputs so far.
    [[nodiscard]] SoundscapeWish wish() noexcept;
    void render(Block& out) noexcept;
    /// `report` must have been made for the same scene.
    void report(Report& report) const noexcept;

private:
    void enter(const WorldFrame& frame) noexcept;
    void fire(const EventShot& shot) noexcept;

    Renderer renderer_;
    const Scene& scene_;
    Senses senses_;
    Resolver resolver_;
    Transport transport_;
    Limiter limiter_;
    std::uint64_t blocks_ = 0;
    std::size_t stream_stalls_ = 0;
};

}  // namespace roomtone
