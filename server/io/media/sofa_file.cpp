#include "io/media/sofa_file.h"

#include <cerrno>
#include <cmath>
#include <numbers>
#include <span>

#include <mysofa.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/dsp/layout.h"

namespace roomtone {
namespace {

using Sofa = std::unique_ptr<MYSOFA_HRTF, decltype(&mysofa_free)>;

/// Halfway to the next of a head's speakers.
constexpr double farthest_degrees = 22.5;

std::string reason_for(int error) {
    switch (error) {
        case MYSOFA_INVALID_FORMAT:
        case MYSOFA_READ_ERROR:
        case MYSOFA_INTERNAL_ERROR:
        case EINVAL:  // From a seek to nowhere.
            return "it is not a SOFA file, or it is damaged";
        case MYSOFA_UNSUPPORTED_FORMAT:
            return "it is damaged, or stored in a way that libmysofa cannot read";
        case MYSOFA_NO_MEMORY:
            return "it is damaged, or too large for libmysofa";
        case MYSOFA_INVALID_ATTRIBUTES:
        case MYSOFA_INVALID_DIMENSIONS:
            return "it does not hold impulse responses for two ears, by the convention SimpleFreeFieldHRIR";
        default:
            return error < MYSOFA_INVALID_FORMAT
                       ? std::generic_category().message(error)
                       : fmt::format(
                             "its positions, delays or rates are laid out in a way that libmysofa "
                             "cannot use (its error {})",
                             error);
    }
}

/// libmysofa's check looks at the names of each array's dimensions, but not at how much it holds.
bool is_whole(const MYSOFA_HRTF& sofa) {
    const std::uint64_t responses = std::uint64_t{sofa.M} * sofa.R;
    const std::uint64_t delays = sofa.DataDelay.elements;
    return sofa.N > 0 && sofa.DataIR.elements == responses * sofa.N &&
           sofa.SourcePosition.elements == std::uint64_t{sofa.M} * sofa.C &&
           sofa.DataSamplingRate.elements == 1 && (delays == 0 || delays == sofa.R || delays == responses);
}

Result<Sofa> open(const std::filesystem::path& path) {
    const Result<std::size_t> size = path.empty() ? 0 : regular_file_size(path);
    if (!size) {
        return failure(size);
    }
    if (*size > most_sofa_bytes) {
        return failure("it is over the limit of {} MiB", most_sofa_bytes / limits::mebibyte);
    }
    int error = MYSOFA_OK;
    // It would take a file called "-" for standard input.
    Sofa sofa(mysofa_load(path.empty() ? nullptr : absolute(path).c_str(), &error), mysofa_free);
    error = sofa && error == MYSOFA_OK ? mysofa_check(sofa.get()) : error;
    if (!sofa || error != MYSOFA_OK || !is_whole(*sofa)) {
        return failure("{}", reason_for(error == MYSOFA_OK ? MYSOFA_UNSUPPORTED_FORMAT : error));
    }
    mysofa_tocartesian(sofa.get());
    return sofa;
}

/// Not libmysofa's own lookup, which blends neighbours sample by sample and so cancels their treble.
Result<std::size_t> nearest_measurement(const MYSOFA_HRTF& sofa, float degrees) {
    // In SOFA, x is ahead and y is to the left.
    const Bearing bearing = bearing_at(degrees);
    const Vec3 wanted{bearing.front, -bearing.right, 0};
    std::optional<std::size_t> nearest;
    double best = std::cos(farthest_degrees * std::numbers::pi / 180);
    for (std::size_t i = 0; i < sofa.M; ++i) {
        const float* const values = sofa.SourcePosition.values + i * sofa.C;
        const Vec3 position{values[0], values[1], values[2]};
        // Of several in one direction, the farthest is the most like a speaker across a room.
        if (const double merit =
                dot(position, wanted) / length(position) + 1e-4 * std::tanh(length(position));
            merit > best) {
            best = merit;
            nearest = i;
        }
    }
    if (!nearest) {
        return failure("it has no measurement at ear height near {} degrees, and it needs them all around",
                       degrees);
    }
    return *nearest;
}

}  // namespace

Result<MeasuredHead> read_sofa(const std::filesystem::path& path) {
    return open(path).and_then([](const Sofa& sofa) -> Result<MeasuredHead> {
        MeasuredHead head{.rate = sofa->DataSamplingRate.values[0]};
        const std::span<const float> delays(sofa->DataDelay.values, sofa->DataDelay.elements);
        for (std::size_t speaker = 0; speaker < Head::degrees.size(); ++speaker) {
            const auto nearest = nearest_measurement(*sofa, Head::degrees[speaker]);
            if (!nearest) {
                return failure(nearest);
            }
            // The left ear is first, even in the many files whose positions for the ears say otherwise.
            for (const std::size_t ear : {0, 1}) {
                const std::size_t response = *nearest * sofa->R + ear;
                const float* const samples = sofa->DataIR.values + response * sofa->N;
                // Delays are in samples, whatever libmysofa's README says: it scales them with the rate.
                head.responses[speaker][ear] = {{samples, samples + sofa->N},
                                                delays.empty() ? 0 : delays[response % delays.size()]};
            }
        }
        return head;
    });
}

Result<std::shared_ptr<const Head>> load_head(const std::filesystem::path& path) {
    return read_sofa(path).and_then(make_head).transform_error([&](const std::string& reason) {
        return fmt::format("cannot use {} for headphones: {}",
                           path.empty() ? "libmysofa's default.sofa" : in_quotes(path.string()), reason);
    });
}

}  // namespace roomtone
