#include "io/device/null_device.h"

#include <thread>

namespace roomtone {
namespace {

using Clock = std::chrono::steady_clock;

void keep_time(const std::stop_token& stop, const BlockSource& source) {
    // After a long hold-up, such as a suspend, it carries on from now and does not race to catch up.
    constexpr std::chrono::milliseconds most_behind{250};
    Block block;
    for (auto due = Clock::now(); !stop.stop_requested(); std::this_thread::sleep_until(due)) {
        source(block);
        due = std::max(due + std::chrono::round<Clock::duration>(block_time), Clock::now() - most_behind);
    }
}

class NullDevice final : public Device {
public:
    explicit NullDevice(const Layout& layout) : layout_(layout) {}

    [[nodiscard]] const Layout& layout() const noexcept override { return layout_; }

    void start(BlockSource source) override { thread_ = std::jthread(keep_time, std::move(source)); }

    [[nodiscard]] DeviceState state() const override { return {.name = std::string(null_device_name)}; }

private:
    Layout layout_;
    std::jthread thread_;
};

}  // namespace

std::unique_ptr<Device> open_null_device(const Layout& layout) {
    return std::make_unique<NullDevice>(layout);
}

}  // namespace roomtone
