// From messages to audio. An input is a byte that picks the layout, and then framed messages, a block apart.

#include "app/tune/tuner.h"
#include "fuzz/examples.h"
#include "fuzz/fuzzer.h"
#include "fuzz/mutator.h"
#include "fuzz/playing.h"
#include "io/net/framing.h"
#include "roomtone/v1/roomtone.pb.h"
#include "support/busy_studio.h"
#include "support/every_layout.h"

namespace roomtone::fuzz {
namespace {

constexpr std::size_t most_messages = 40;

/// Unlike a script, it is answered.
class Conversation final : public Player {
public:
    Conversation(LoadedScene scene, const Layout& layout, std::vector<std::string> messages)
        : Player(layout, [](const std::string&) {}),
          messages_(std::move(messages)),
          controller_(alone(std::move(scene)), {layout}, ports()),
          tuner_(controller_, {.warn = warn()}, [] { return std::pair<std::string, Seconds>(); }) {}

    [[nodiscard]] wire::Status status() override { return controller_.status(); }

private:
    Result<> cue() override {
        if (const std::uint64_t block = engine().blocks(); block < messages_.size()) {
            const auto read = [](const std::string& answer) {
                require(v1::ServerMessage().ParseFromString(answer), "an answer can be read");
            };
            controller_.receive(messages_[block], {.kind = Sender::Kind::file, .answer = read}, time());
        }
        controller_.tick(time());
        tuner_.tick(time());
        return {};
    }

    std::vector<std::string> messages_;
    Controller controller_;
    Tuner tuner_;
};

}  // namespace

std::vector<std::string> seeds() {
    const std::vector<std::string> messages = example_messages();
    std::vector<std::string> inputs;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        std::string& input = inputs.emplace_back(1, static_cast<char>(i));
        for (const std::size_t index : {i % 5, i, (i + 6) % 10, (i + 2) % 5}) {
            input += framed(test::encode(messages[index]));
        }
    }
    return inputs;
}

void try_input(std::string_view input) {
    static const test::BusyStudio studio;
    static const std::vector<Layout> layouts = test::every_layout();
    if (input.empty()) {
        return;
    }
    std::vector<std::string> messages = frames_in(input.substr(1));
    messages.resize(std::min(messages.size(), most_messages));
    const int blocks = static_cast<int>(messages.size()) + 8;
    Conversation player(studio.load(), layouts[static_cast<unsigned char>(input[0]) % layouts.size()],
                        std::move(messages));
    listen_to(player, blocks);
}

}  // namespace roomtone::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    using namespace roomtone;
    return fuzz::mutate_frames(v1::ClientMessage::default_instance(), 1, {data, room}, size, seed);
}
