#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace roomtone {

struct Clip;
struct Edition;
struct Report;
class StreamRing;

/// How loud each of a scene's sounds is: its gain now, times the average level of its files. That costs the
/// audio thread nothing, but leaves out filters, reverb and the swings within a file. Control thread only.
class SoundLevels {
public:
    /// The RMS over all speakers together, by path. A sound is left out while it is silent or not yet
    /// measured.
    [[nodiscard]] std::map<std::string, double> of(const Edition& edition, const Report& report);

private:
    /// The mean square of each channel. It is empty until they are known.
    using Powers = std::vector<double>;

    const Powers& powers_of(const std::shared_ptr<StreamRing>& ring, const Edition& edition);
    double power_of(const std::shared_ptr<const Clip>& clip);

    std::map<std::weak_ptr<const void>, Powers, std::owner_less<>> known_;
    /// Streamed files are read one at a time, on a thread of their own.
    std::future<Powers> reading_;
    std::weak_ptr<const void> being_read_;
};

}  // namespace roomtone
