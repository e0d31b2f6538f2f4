// Source's mixer files, soundscape files and manifests: checked alone, and played in a scene.

#include "fuzz/examples.h"
#include "fuzz/fuzzer.h"
#include "fuzz/playing.h"
#include "io/config/source/importer.h"
#include "support/scape_studio.h"

namespace roomtone::fuzz {

std::vector<std::string> seeds() {
    return {
        R"("GROUPRULES" {
"Wind" "a.wav" "" "" "" "" "50" "1" "0" "40" "40"
"Voice" "blip" "npc" "CHAN_STATIC" "60" "140" "60" "0" "1" "100" "1"
}
"Default_Mix" { "Wind" "0.7"
"Voice" ".5" // a comment
})",
        R"(soundmixers.txt { MixGroups { Wind "" "" "" "" "" 50 0 0 100 40 ambience
}
SoundMixers { Default_Mix { Wind 0.5 1 1 0.25 0 [$WIN32]
Wind 0.1 [!$X360 && $POSIX]
} }
MixLayers { l { Wind 0.2 1.2 0.5 0 0.5
} }
LayerTriggers { l Wind 0.1 1 0.2 0.5
} })",
        R"("one" { "dsp" "5" "dsp_volume" "0.5" "fadetime" "0.01" "soundmixer" "Default_Mix" "dsp_player" "1"
"playlooping" { "wave" ")#blip.wav" "volume" "0.2,VOL_NORM" "pitch" "PITCH_LOW" "position" "0" "soundlevel" "SNDLVL_70dB" }
"playlooping" { "wave" "blip.wav" "volume" "1" "origin" "1, 2, 3;" "radius" "50" "attenuation" "ATTN_IDLE" } })",
        R"(one { playrandom { time 0,0.01 volume 1 pitch 95,105 position random soundlevel SNDLVL_TALKING
suppress_on_restore 1 rndwave { wave blip.wav wave "*missing.wav" } } })",
        R"(#base "base.txt"
#include "more.txt"
one { playsoundscape { name two volume 0.5 position 1 positionoverride 0 ambientpositionoverride 0 } [$WIN32] }
three { playsoundscape { name three } dsp_spatial 20 })",
        R"(soundscapes_manifest { file "more.txt" file "BASE.TXT" "file" "s.txt" })",
    };
}

void try_input(std::string_view input) {
    static test::ScapeStudio studio("");
    if (may_lead_outside(input)) {
        return;
    }
    [[maybe_unused]] static const auto& with_others =
        studio.file("more.txt", "two { playlooping { wave blip.wav volume 1 position 0 } }")
            .file("base.txt", "one { dsp 1 }\n#include \"more.txt\"");

    Diagnostics diagnostics("s.txt");
    const Counts counts = source::Importer::check_alone(studio.write("s.txt", input), diagnostics);
    std::ignore = diagnostics.describe();
    if (!counts.empty()) {
        const bool has_mixers =
            std::ranges::any_of(counts, [](const auto& count) { return count.first == "mixers"; });
        check_and_play(studio.scene(),
                       {.scene = has_mixers ? "world = { max_voices = 16, mixers = 's.txt' }\nemitter.e = { "
                                              "file = 'blip.wav', position = [0, 0, 0] }"
                                            : "world = { max_voices = 16, soundscapes = ['s.txt'] }"});
    }
}

}  // namespace roomtone::fuzz
