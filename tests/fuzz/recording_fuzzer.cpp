// The flight recorder's files, replayed.

#include "app/offline/replay.h"
#include "app/record/revision_codec.h"
#include "fuzz/examples.h"
#include "fuzz/fuzzer.h"
#include "fuzz/mutator.h"
#include "fuzz/playing.h"
#include "roomtone/v1/recording.pb.h"
#include "support/busy_studio.h"

namespace roomtone::fuzz {
namespace {

test::Studio& studio() {
    static test::BusyStudio made;
    return made;
}

}  // namespace

std::vector<std::string> seeds() {
    const std::vector<std::string> messages = example_messages();
    std::vector<std::string> inputs;
    constexpr std::size_t recordings = 4;
    for (std::size_t first = 0; first < recordings; ++first) {
        test::LiveRig rig(studio());
        rig.send_udp(test::snapshot());
        for (std::size_t i = first; i < messages.size(); i += recordings) {
            rig.tune(messages[i].substr(1, messages[i].size() - 2));
            rig.run(0.005);
        }
        rig.tune(R"("revert": {})");
        inputs.push_back(rig.tune(R"("recording": {})").recording);
        require(inputs.back().starts_with(recording_mark), "the seed is a recording");
    }
    return inputs;
}

void try_input(std::string_view input) {
    if (may_lead_outside(input)) {
        return;
    }
    static test::Folder folder;
    const auto replay = Replay::open({.scene = studio().scene(),
                                      .recording = folder.write("input.rec", input),
                                      .warn = [](const std::string&) {}});
    if (replay) {
        listen_to(*replay->player, 12);
    }
}

}  // namespace roomtone::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    using namespace roomtone;
    return fuzz::mutate_frames(v1::recording::Entry::default_instance(), recording_mark.size(), {data, room},
                               size, seed);
}
