/// The sound designer's tools.

#include "bench/parts.h"
#include "bench/timing.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test::bench {

void bank() {
    Studio studio;
    print_cost("`bank synth` of the city",
               {{"bank", "synth", in_project("soundbanks/city.toml"), "-o", studio / "city"}, 1});
    studio.sound("a.wav", Channels(6, noise(3, 1, 44'100)), {.rate = 44'100})
        .sound("b.wav", Channels(2, noise(4)));
    for (const std::string seconds : {"10", "100"}) {
        const std::string packed = studio / "packed.wav";
        print_cost(
            fmt::format("`bank pack` of {} s of 8 channels, six of them resampled", seconds),
            {{"bank", "pack", studio / "a.wav", studio / "b.wav", "-o", packed, "--seconds", seconds}, 1});
        print_cost(fmt::format("`bank info` of {} s of 8 channels", seconds), {{"bank", "info", packed}, 1});
        print_cost(
            fmt::format("`bank walla` of {} s", seconds),
            {{"bank", "walla", studio / "city/voices/idle", "-o", studio / "walla.wav", "--seconds", seconds},
             1});
    }
}

}  // namespace roomtone::test::bench
