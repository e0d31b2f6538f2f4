#include "app/record/layout_codec.h"

#include "core/base/limits.h"
#include "core/dsp/feed_settings.h"
#include "core/dsp/head.h"
#include "roomtone/v1/recording.pb.h"

namespace roomtone {
namespace {

constexpr int head_samples = Head::degrees.size() * 2 * Head::taps;

std::optional<Layout> layout_named(std::string_view name) {
    for (const Layout& layout : named_layouts()) {
        if (layout.name == name) {
            return layout;
        }
    }
    for (const Layout& layout : all_layouts) {
        if (with_lfe(layout).name == name) {
            return with_lfe(layout);
        }
    }
    return std::nullopt;
}

bool all_within(const auto& numbers, double most) {
    return std::ranges::all_of(numbers, [&](double number) { return std::abs(number) <= most; });
}

}  // namespace

void encode_layout(const Layout& layout, v1::recording::Opening& out) {
    out.set_layout(std::string(layout.name));
    for (const Speaker& speaker : layout.channels()) {
        out.add_angles(speaker.degrees);
    }
    for (std::size_t i = 0; layout.head && i < Head::degrees.size(); ++i) {
        for (const Head::Response& response : layout.head->responses[i]) {
            out.mutable_head()->Add(response.begin(), response.end());
        }
    }
}

Result<Layout> decode_layout(const v1::recording::Opening& in) {
    std::optional<Layout> layout = layout_named(in.layout());
    if (!layout || in.angles_size() != std::ssize(layout->channels()) || !all_within(in.angles(), 180) ||
        in.head_size() != (is_binaural(*layout) ? head_samples : 0) ||
        !all_within(in.head(), limits::sample_magnitude)) {
        return failure("the recording's layout is damaged; name one with --layout");
    }
    for (int i = 0; i < in.angles_size(); ++i) {
        layout->places[i].degrees = static_cast<float>(in.angles(i));
    }
    if (is_binaural(*layout)) {
        const auto head = std::make_shared<Head>();
        const float* next = in.head().data();
        for (auto& ears : head->responses) {
            for (Head::Response& response : ears) {
                next = std::ranges::copy_n(next, Head::taps, response.begin()).in;
            }
        }
        layout->head = head;
    }
    return *layout;
}

bool was_played_on(const Layout& layout, const v1::recording::Opening& opening) {
    v1::recording::Opening other;
    encode_layout(layout, other);
    return other.layout() == opening.layout() && std::ranges::equal(other.angles(), opening.angles()) &&
           std::ranges::equal(other.head(), opening.head());
}

}  // namespace roomtone
