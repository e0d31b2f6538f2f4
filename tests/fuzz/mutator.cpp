#include "fuzz/mutator.h"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include <google/protobuf/message.h>
#include <google/protobuf/reflection.h>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "io/net/framing.h"
#include "roomtone/v1/recording.pb.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own mutator, with its dictionary.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

namespace roomtone::fuzz {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed, "mutator") {}

    void change_frames(std::vector<std::string>& frames, const pb::Message& prototype) {
        if (frames.empty() || random_.chance(0.1)) {
            const std::string copy = frames.empty() ? "" : frames[below(frames.size())];
            frames.insert(frames.begin() + below(frames.size() + 1), copy);
        } else if (random_.chance(0.1)) {
            frames.erase(frames.begin() + below(frames.size()));
        } else {
            change_bytes(frames[below(frames.size())], prototype);
        }
    }

private:
    int below(std::size_t count) { return static_cast<int>(random_.next() % count); }

    void change_bytes(std::string& bytes, const pb::Message& prototype) {
        const std::unique_ptr<pb::Message> message(prototype.New());
        message->ParsePartialFromString(bytes);
        change(*message);
        bytes = message->SerializePartialAsString();
    }

    void change(pb::Message& message) {
        const pb::Descriptor& type = *message.GetDescriptor();
        std::vector<const Field*> present;
        message.GetReflection()->ListFields(message, &present);
        if (type.field_count() == 0) {
            return;
        }
        const Field* const field = !present.empty() && random_.chance(0.75)
                                       ? present[below(present.size())]
                                       : type.field(below(type.field_count()));
        if (random_.chance(0.05)) {
            message.GetReflection()->ClearField(&message, field);
        } else if (field->is_repeated()) {
            change_list(message, field);
        } else {
            change_single(message, field);
        }
    }

    void change_single(pb::Message& message, const Field* field) {
        const pb::Reflection& access = *message.GetReflection();
        switch (field->cpp_type()) {
            case Field::CPPTYPE_MESSAGE:
                change(*access.MutableMessage(&message, field));
                break;
            case Field::CPPTYPE_STRING:
                if (auto* const recorded = dynamic_cast<v1::recording::Message*>(&message)) {
                    change_bytes(*recorded->mutable_bytes(), v1::ClientMessage::default_instance());
                } else {
                    access.SetString(&message, field, changed(access.GetString(message, field)));
                }
                break;
            case Field::CPPTYPE_DOUBLE:
                access.SetDouble(&message, field, number());
                break;
            case Field::CPPTYPE_UINT32:
                access.SetUInt32(&message, field, static_cast<std::uint32_t>(whole_number()));
                break;
            case Field::CPPTYPE_UINT64:
                access.SetUInt64(&message, field, whole_number());
                break;
            case Field::CPPTYPE_BOOL:
                access.SetBool(&message, field, !access.GetBool(message, field));
                break;
            default:
                break;
        }
    }

    /// Lists of numbers grow by six, which keeps both points and corners whole.
    void change_list(pb::Message& message, const Field* field) {
        const pb::Reflection& access = *message.GetReflection();
        const int size = access.FieldSize(message, field);
        const bool grows = size == 0 || random_.chance(0.2);
        switch (field->cpp_type()) {
            case Field::CPPTYPE_MESSAGE:
                change(grows ? *access.AddMessage(&message, field)
                             : *access.MutableRepeatedMessage(&message, field, below(size)));
                break;
            case Field::CPPTYPE_STRING:
                access.AddString(&message, field, changed(""));
                break;
            case Field::CPPTYPE_FLOAT:
                change_numbers<float>(message, field, grows);
                break;
            case Field::CPPTYPE_DOUBLE:
                change_numbers<double>(message, field, grows);
                break;
            case Field::CPPTYPE_UINT32:
                access.AddUInt32(&message, field, static_cast<std::uint32_t>(whole_number()));
                break;
            default:
                break;
        }
    }

    template <typename Number>
    void change_numbers(pb::Message& message, const Field* field, bool grows) {
        const auto list = message.GetReflection()->GetMutableRepeatedFieldRef<Number>(&message, field);
        for (int i = 0; grows && i < 6; ++i) {
            list.Add(static_cast<Number>(number()));
        }
        list.Set(below(list.size()), static_cast<Number>(number()));
    }

    static std::string changed(std::string text) {
        const std::size_t size = text.size();
        text.resize(size + 32);
        text.resize(LLVMFuzzerMutate(text.data(), size, text.size()));
        return text;
    }

    /// Often at an edge of what is accepted, or of what a float holds.
    double number() {
        using Limits = std::numeric_limits<double>;
        constexpr std::array edges{0.0,
                                   1.0,
                                   0.125,
                                   4.0,
                                   40.0,
                                   200.0,
                                   255.0,
                                   1e-9,
                                   1e-38,
                                   1e-45,
                                   1e-300,
                                   3e7,
                                   9.9e11,
                                   limits::magnitude,
                                   3e38,
                                   Limits::infinity(),
                                   Limits::quiet_NaN()};
        const double size = random_.chance(0.5) ? edges[below(edges.size())]
                                                : random_.between(0, random_.chance(0.5) ? 1 : 50);
        return random_.chance(0.3) ? -size : size;
    }

    std::uint64_t whole_number() { return random_.chance(0.7) ? below(10) : random_.next() >> below(64); }

    Random random_;
};

}  // namespace

std::vector<std::string> frames_in(std::string_view bytes) {
    FrameReader reader(limits::message_bytes);
    reader.append(bytes);
    std::vector<std::string> frames;
    for (auto frame = reader.next(); frame && *frame; frame = reader.next()) {
        frames.emplace_back(**frame);
    }
    return frames;
}

std::size_t mutate_frames(const pb::Message& prototype, std::size_t head_size, std::span<char> room,
                          std::size_t size, unsigned seed) {
    if (size < head_size || seed % 16 == 0) {
        return LLVMFuzzerMutate(room.data(), size, room.size());
    }
    const pb::LogSilencer silencer;
    const std::string_view input(room.data(), size);
    std::vector<std::string> frames = frames_in(input.substr(head_size));
    // An input is slow to try, so it gets several changes at once.
    Mutator mutator(seed);
    for (unsigned i = 0; i <= seed % 7; ++i) {
        mutator.change_frames(frames, prototype);
    }
    std::string output(input.substr(0, head_size));
    for (const std::string& frame : frames) {
        output += framed(frame);
    }
    return output.copy(room.data(), room.size());
}

}  // namespace roomtone::fuzz
