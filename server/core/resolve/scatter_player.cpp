#include "core/resolve/scatter_player.h"

#include <numbers>

namespace roomtone {
namespace {

double within(const ControlPair& range, double lot, Signals signals) {
    return std::lerp(range[0].at(signals), range[1].at(signals), lot);
}

}  // namespace

void ScatterPlayer::step(const Senses& senses, MixPlan& plan) noexcept {
    const auto interval = [&] { return Seconds{within(scatter_.every, lot_, senses.signals())}; };
    elapsed_ += block_time / interval();
    while (elapsed_ >= 1) {
        const Seconds over = (elapsed_ - 1) * interval();
        lot_ = calls_.random().between(0, 1);
        elapsed_ = over / interval();
        if (calls_.audible() && calls_.has_room()) {
            call(senses, plan);
        }
    }
}

void ScatterPlayer::call(const Senses& senses, MixPlan& plan) noexcept {
    const auto draw = [&](const ControlPair& range) {
        return within(range, calls_.random().between(0, 1), senses.signals());
    };
    const Around around{draw(scatter_.distance), (90 - draw(scatter_.angle)) * std::numbers::pi / 180};
    const Vec3 position =
        around.from({plan.listener.position, axes_.world}) + axes_.world.up * draw(scatter_.height);
    if (calls_.shy() && calls_.random().chance(senses.disturbances().strength_at(position))) {
        return;
    }
    if (auto sound = calls_.next(position)) {
        calls_.start({std::move(*sound)}, plan);
    }
}

}  // namespace roomtone
