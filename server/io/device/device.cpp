#include "io/device/device.h"

#include <thread>

#include "io/device/driver_process.h"
#include "io/device/keeper.h"

namespace roomtone {
namespace {

constexpr Seconds listing_time{5};

class KeptDevice final : public Device {
public:
    KeptDevice(DeviceSettings settings, DeviceLog log)
        : keeper_(std::move(settings), driver_, std::move(log)) {
        keeper_.settle();
    }

    [[nodiscard]] const Layout& layout() const noexcept override { return keeper_.layout(); }
    [[nodiscard]] DeviceState state() const override { return keeper_.state(); }

    void start(BlockSource source) override {
        thread_ = std::jthread([this, source = std::move(source)](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                keeper_.step(source);
            }
        });
    }

private:
    DriverProcess driver_;
    Keeper keeper_;
    std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<Device>> open_device(const DeviceSettings& settings, DeviceLog log) {
    const auto layout = settled_layout(settings);
    if (!layout) {
        return failure(layout);
    }
    DeviceSettings settled = settings;
    settled.layout = *layout;
    return std::make_unique<KeptDevice>(std::move(settled), std::move(log));
}

Result<Listing> list_outputs() {
    DriverProcess driver;
    if (const auto launched = driver.launch(); !launched) {
        return failure(launched);
    }
    std::vector<Output> outputs;
    for (const Seconds until = driver.now() + listing_time; driver.now() < until;) {
        const std::optional<Notice> notice = driver.wait(until);
        if (!notice) {
            continue;
        }
        if (const auto* const failed = std::get_if<notice::Failed>(&*notice)) {
            return failure("cannot list the outputs: {}", failed->reason.string());
        }
        const auto* const found = std::get_if<notice::Found>(&*notice);
        if (!found) {
            return Listing{std::move(outputs), driver.frozen_servers()};
        }
        outputs.push_back(found->output());
    }
    return failure("the sound system gave no answer in {} s; a sound server may be frozen",
                   listing_time.count());
}

}  // namespace roomtone
