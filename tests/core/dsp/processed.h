#pragma once

#include <ebur128.h>

#include "support/recording.h"

namespace roomtone::test {

/// What `processor` makes of the whole blocks of `input`.
Recording processed(auto processor, const Channels& input) {
    Recording output{Channels(input.size())};
    for (std::size_t start = 0; start + block_frames <= input.front().size(); start += block_frames) {
        Block block;
        for (std::size_t speaker = 0; speaker < input.size(); ++speaker) {
            std::copy_n(&input[speaker][start], block_frames, block.speakers[speaker].begin());
        }
        processor.process(block);
        output.append(block);
    }
    return output;
}

/// As ITU-R BS.1770 measures it.
inline double true_peak_db(const Samples& samples) {
    ebur128_state* meter = ebur128_init(1, sample_rate, EBUR128_MODE_TRUE_PEAK);
    ebur128_add_frames_float(meter, samples.data(), samples.size());
    double peak = 0;
    ebur128_true_peak(meter, 0, &peak);
    ebur128_destroy(&meter);
    return amplitude_db(peak);
}

}  // namespace roomtone::test
