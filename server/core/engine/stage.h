#pragma once

#include <cstdint>
#include <memory>

#include "core/base/triple_buffer.h"
#include "core/dsp/layout.h"
#include "core/engine/transport.h"
#include "core/model/continuity.h"
#include "core/model/input.h"
#include "core/model/prepared_scene.h"
#include "core/model/report.h"

namespace roomtone {

class Renderer;
class Resolver;
class Senses;
class StreamPlayer;

/// One version of one scene, running: sense, resolve, render. Any thread may build it and give it its
/// first inputs. Once the engine has it, all but `prepared` and `report` is the audio thread's.
class Stage {
public:
    Stage(std::shared_ptr<const PreparedScene> prepared, const Layout& layout, std::uint64_t seed);
    ~Stage();

    /// Takes effect in the next block. Whatever it replaces is left in `input`, for the caller to free.
    void apply(Input& input) noexcept;
    /// The world as an earlier version has it already, in this one's terms. Nothing happens because of it.
    void recall(const WorldFrame& frame) noexcept;
    /// Goes on from where `earlier` has got to, which cannot be played after this.
    void take_over(Stage& earlier, const Continuity& continuity) noexcept;
    /// As if its game had gone long ago. Only for when nothing can be heard.
    void stop() noexcept { transport_ = {}; }

    [[nodiscard]] PlayState state() const noexcept { return transport_.state(); }
    /// What the next block would like to play, after the inputs so far.
    [[nodiscard]] SoundscapeWish wish() noexcept;
    [[nodiscard]] std::span<const StreamPlayer> streams() const noexcept;

    void render(Block& out, VoiceCap cap = {}) noexcept;
    void publish(const Report::Output& output) noexcept;

    [[nodiscard]] const PreparedScene& prepared() const noexcept { return *prepared_; }
    /// Control thread. The newest that was published, valid until the next call.
    [[nodiscard]] const Report& report() noexcept { return reports_.newest(); }

private:
    void enter(const WorldFrame& frame) noexcept;
    void fire(const EventShot& shot) noexcept;

    std::shared_ptr<const PreparedScene> prepared_;
    // Held apart, so that what only carries a stage around need not be compiled with them.
    std::unique_ptr<Senses> senses_;
    std::unique_ptr<Resolver> resolver_;
    std::unique_ptr<Renderer> renderer_;
    Transport transport_;
    bool some_play_in_pause_;
    TripleBuffer<Report> reports_;
};

}  // namespace roomtone
