#pragma once

#include "support/studio.h"

namespace roomtone::test {

/// A scene in Source's units that plays one file of soundscapes. a.wav, b.wav and c.wav are at 200,
/// 400 and 600 Hz, and blip.wav is 50 ms at 1 kHz.
class ScapeStudio : public Studio {
public:
    explicit ScapeStudio(std::string_view soundscapes, std::string_view more_scene = "")
        : Studio("world = { axes = 'source', soundscapes = ['s.txt'] }\n" + std::string(more_scene)) {
        file("s.txt", soundscapes)
            .tone("a.wav", 200)
            .tone("b.wav", 400)
            .tone("c.wav", 600)
            .tone("blip.wav", 1'000, 0.05);
    }
};

[[nodiscard]] inline std::string scape(std::string_view name) {
    return naming("soundscape", name);
}

}  // namespace roomtone::test
