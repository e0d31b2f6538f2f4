#include <fmt/format.h>

#include "app/offline/script_player.h"
#include "bench/race/work.h"
#include "io/media/sofa_file.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

std::string scene_for(const Work& work) {
    std::string scene = fmt::format(R"(
        world.max_voices = 65536
        reverb.hall.decay = {}
        zone.hall = {{ sphere = {{ center = [0, 0, 0], radius = 1000 }}, reverb = "hall" }}
        group.voices = {{}}
        group.beds = {{}}
        mixer.city = {{ voices = 0.9, beds = 0.8 }}
        )",
                                    Work::decay_seconds);
    for (std::size_t i = 0; i < work.voices.size(); ++i) {
        const auto& [clip, at, pitch, lowpass] = work.voices[i];
        scene += fmt::format(
            "emitter.v{} = {{ file = '{}.wav', position = [{}, {}, {}], falloff = [2, 500], pitch = {}, "
            "lowpass_hz = {}, group = 'voices' }}\n",
            i, clip, at.x, at.y, at.z, pitch, lowpass);
    }
    for (std::size_t channel = 1; channel < work.streamed; channel += 2) {
        scene += fmt::format(
            "bed.b{0} = {{ file = 'stream.wav', channels = [{0}, {1}], gain_db = -12, group = 'beds' }}\n",
            channel, channel + 1);
    }
    return scene;
}

/// All that `roomtone render` does for a block: it decodes and checks the snapshots, and reads the stream.
class RoomtoneRunner final : public Runner {
public:
    explicit RoomtoneRunner(const Work& work) : studio_(scene_for(work)) {
        for (std::size_t clip = 0; clip < std::min(Work::clips, work.voices.size()); ++clip) {
            studio_.sound(fmt::format("{}.wav", clip), {Work::clip(clip)}, {.codec = Codec::pcm16});
        }
        Channels stream;
        while (stream.size() < work.streamed) {
            stream.push_back(Work::stream(stream.size()));
        }
        if (!stream.empty()) {
            studio_.sound("stream.wav", stream, {.codec = Codec::pcm16});
        }
        Script walk;
        for (int frame = 0; frame < Work::seconds * Work::snapshots_per_second; ++frame) {
            const double time = frame / Work::snapshots_per_second;
            walk.at(time, snapshot({listener(Work::position_at(time), Work::forward_at(time), {0, 0, 1})}));
        }
        Diagnostics diagnostics("walk.jsonl");
        player_.emplace(studio_.load(),
                        wire::read_script(studio_.write("walk.jsonl", walk.text), diagnostics),
                        ScriptPlayer::Options{
                            .layout = work.binaural ? binaural_layout(load_head({}).value()) : quad_layout,
                            .warn = [](const std::string& warning) { throw std::runtime_error(warning); }});
    }

    void run_block() override {
        if (const auto rendered = player_->render(block_); !rendered) {
            throw std::runtime_error(rendered.error());
        }
    }
    [[nodiscard]] float peak() const override { return peak_of(block_.speakers[0]); }
    [[nodiscard]] std::size_t sounding() override {
        const Reading status = decode_answer(wire::encode_status(0, player_->status())).status;
        return status.voices + 2 * status.stems;
    }

private:
    Block block_;
    std::optional<ScriptPlayer> player_;
    Studio studio_;
};

}  // namespace

std::unique_ptr<Runner> roomtone_runner(const Work& work) {
    return std::make_unique<RoomtoneRunner>(work);
}

}  // namespace roomtone::test
