#include "io/config/source/nesting.h"

#include <algorithm>

#include "core/base/limits.h"
#include "io/config/lookup.h"

namespace roomtone::source {
namespace {

/// Walks down from each soundscape, to find cycles and how deep it nests.
class DepthCheck {
public:
    DepthCheck(const Soundscapes& soundscapes, Severity of_cycle, Diagnostics& diagnostics)
        : soundscapes_(soundscapes),
          diagnostics_(diagnostics),
          marks_(soundscapes.size()),
          of_cycle_(of_cycle) {}

    /// False past the limit, where all further errors would only repeat the first.
    bool visit(SoundscapeId id, std::size_t depth) {
        Mark& mark = marks_[index_of(id)];
        if (mark.done) {
            return true;
        }
        const Soundscape& scape = soundscapes_[id];
        mark.open = true;
        for (const Soundscape::Nested& nested : scape.nested) {
            if (!nested.id) {
                continue;
            }
            const Mark& inner = marks_[index_of(*nested.id)];
            if (inner.open) {
                diagnostics_.add(
                    of_cycle_, nested.place,
                    fmt::format("soundscape {} plays itself, in a cycle", in_quotes(nested.name)),
                    "remove this playsoundscape");
            } else if (depth + 1 + inner.levels > limits::source_depth) {
                diagnostics_.error(nested.place,
                                   fmt::format("soundscapes are nested more than {} deep, which is the limit",
                                               limits::source_depth),
                                   fmt::format("nest at most {}, as deeper ones are not played",
                                               Soundscape::deepest_played));
                return false;
            } else if (!visit(*nested.id, depth + 1)) {
                return false;
            } else {
                mark.levels = std::max(mark.levels, inner.levels + 1);
            }
        }
        mark.open = false;
        mark.done = true;
        if (mark.levels > Soundscape::deepest_played) {
            diagnostics_.warning(
                scape.place,
                fmt::format("soundscape {} nests {} levels, and those past {} are not played",
                            in_quotes(scape.name), mark.levels, Soundscape::deepest_played),
                "name the deepest ones higher up");
        }
        return true;
    }

private:
    struct Mark {
        bool open = false;
        bool done = false;
        std::size_t levels = 0;  ///< Of nesting below it.
    };

    const Soundscapes& soundscapes_;
    Diagnostics& diagnostics_;
    std::vector<Mark> marks_;
    Severity of_cycle_;
};

/// What a soundscape comes to, with all that it nests. Doubles, because these can grow without bound.
struct Size {
    double blocks = 0;
    double waves = 0;
};

/// `inner` has each soundscape's size with one level fewer played.
Size size_of(const Soundscape& scape, const std::vector<Size>& inner) {
    Size size{static_cast<double>(scape.sounds.size() + scape.nested.size())};
    for (const Soundscape::Sound& sound : scape.sounds) {
        size.waves += static_cast<double>(sound.waves.size());
    }
    for (const Soundscape::Nested& nested : scape.nested) {
        const Size part = nested.id ? inner[index_of(*nested.id)] : Size{};
        size = {size.blocks + part.blocks, size.waves + part.waves};
    }
    return size;
}

void check_sizes(const Soundscapes& soundscapes, Diagnostics& diagnostics) {
    std::vector<Size> sizes(soundscapes.size());
    for (std::size_t levels = 0; levels <= Soundscape::deepest_played; ++levels) {
        const std::vector<Size> inner = sizes;
        std::ranges::transform(soundscapes, sizes.begin(),
                               [&](const Soundscape& scape) { return size_of(scape, inner); });
    }
    for (std::uint32_t i = 0; i < sizes.size(); ++i) {
        if (const Soundscape& scape = soundscapes[SoundscapeId{i}];
            sizes[i].blocks > limits::soundscape_blocks || sizes[i].waves > limits::soundscape_waves) {
            diagnostics.error(scape.place,
                              fmt::format("soundscape {} comes to {} blocks and {} waves with all that it "
                                          "nests, and the limits are {} and {}",
                                          in_quotes(scape.name), sizes[i].blocks, sizes[i].waves,
                                          limits::soundscape_blocks, limits::soundscape_waves),
                              "nest fewer soundscapes in it");
        }
    }
}

}  // namespace

void link_soundscapes(Soundscapes& soundscapes, Severity of_cycle, Diagnostics& diagnostics) {
    for (std::uint32_t i = 0; i < soundscapes.size(); ++i) {
        for (Soundscape::Nested& nested : soundscapes[SoundscapeId{i}].nested) {
            nested.id =
                look_up(nested.name, "soundscape", soundscapes, nested.place, Severity::warning, diagnostics);
        }
    }
    DepthCheck depths(soundscapes, of_cycle, diagnostics);
    for (std::uint32_t i = 0; i < soundscapes.size(); ++i) {
        if (!depths.visit(SoundscapeId{i}, 0)) {
            return;
        }
    }
    check_sizes(soundscapes, diagnostics);
}

}  // namespace roomtone::source
