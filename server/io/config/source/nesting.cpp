#include "io/config/source/nesting.h"

#include <algorithm>

#include "core/base/limits.h"
#include "io/config/lookup.h"

namespace roomtone::source {
namespace {

/// What a soundscape comes to, with all that it nests. Doubles, because these can grow without bound.
struct Size {
    double blocks = 0;
    double waves = 0;
};

class Measurer {
public:
    Measurer(const Soundscapes& soundscapes, Diagnostics& diagnostics)
        : soundscapes_(soundscapes), diagnostics_(diagnostics), marks_(soundscapes.size()) {}

    /// False if there was an error that all further ones would only repeat.
    bool measure(SoundscapeId id, std::size_t depth) {
        Mark& mark = marks_[index_of(id)];
        if (mark.done) {
            return true;
        }
        const Soundscape& scape = soundscapes_[id];
        Size own{static_cast<double>(scape.sounds.size() + scape.nested.size())};
        for (const Soundscape::Sound& sound : scape.sounds) {
            own.waves += static_cast<double>(sound.waves.size());
        }
        mark.sizes.fill(own);

        mark.open = true;
        for (const Soundscape::Nested& nested : scape.nested) {
            if (!nested.id) {
                continue;
            }
            const Mark& inner = marks_[index_of(*nested.id)];
            if (inner.open) {
                diagnostics_.error(
                    nested.place,
                    fmt::format("soundscape {} plays itself, in a cycle", in_quotes(nested.name)),
                    "remove this playsoundscape");
                return false;
            }
            if (depth + 1 + inner.levels > limits::source_depth) {
                diagnostics_.error(nested.place,
                                   fmt::format("soundscapes are nested more than {} deep, which is the limit",
                                               limits::source_depth),
                                   fmt::format("nest at most {}, as deeper ones are not played",
                                               Soundscape::deepest_played));
                return false;
            }
            if (!measure(*nested.id, depth + 1)) {
                return false;
            }
            mark.levels = std::max(mark.levels, inner.levels + 1);
            for (std::size_t levels = 1; levels < mark.sizes.size(); ++levels) {
                mark.sizes[levels].blocks += inner.sizes[levels - 1].blocks;
                mark.sizes[levels].waves += inner.sizes[levels - 1].waves;
            }
        }
        mark.open = false;
        mark.done = true;
        report(scape, mark);
        return true;
    }

private:
    struct Mark {
        bool open = false;
        bool done = false;
        std::size_t levels = 0;  ///< Of nesting below it.
        /// With none of those levels played, with one, and so on.
        std::array<Size, Soundscape::deepest_played + 1> sizes;
    };

    void report(const Soundscape& scape, const Mark& mark) {
        if (const Size size = mark.sizes.back();
            size.blocks > limits::soundscape_blocks || size.waves > limits::soundscape_waves) {
            diagnostics_.error(scape.place,
                               fmt::format("soundscape {} comes to {} blocks and {} waves with all that it "
                                           "nests, and the limits are {} and {}",
                                           in_quotes(scape.name), size.blocks, size.waves,
                                           limits::soundscape_blocks, limits::soundscape_waves),
                               "nest fewer soundscapes in it");
        } else if (mark.levels > Soundscape::deepest_played) {
            diagnostics_.warning(
                scape.place,
                fmt::format("soundscape {} nests {} levels, and those past {} are not played",
                            in_quotes(scape.name), mark.levels, Soundscape::deepest_played),
                "name the deepest ones higher up");
        }
    }

    const Soundscapes& soundscapes_;
    Diagnostics& diagnostics_;
    std::vector<Mark> marks_;
};

}  // namespace

void link_soundscapes(Soundscapes& soundscapes, Diagnostics& diagnostics) {
    for (std::uint32_t i = 0; i < soundscapes.size(); ++i) {
        for (Soundscape::Nested& nested : soundscapes[SoundscapeId{i}].nested) {
            nested.id =
                look_up(nested.name, "soundscape", soundscapes, nested.place, Severity::warning, diagnostics);
        }
    }
    Measurer measurer(soundscapes, diagnostics);
    for (std::uint32_t i = 0; i < soundscapes.size(); ++i) {
        if (!measurer.measure(SoundscapeId{i}, 0)) {
            return;
        }
    }
}

}  // namespace roomtone::source
