#include "io/wire/acoustics.h"

#include <algorithm>

#include "core/model/room_blend.h"

namespace roomtone::wire {
namespace {

double millibels(double gain, double most) {
    return std::clamp(2'000 * std::log10(std::max(gain, 1e-5)), -10'000.0, most);
}

/// The ranges are those of efx.h.
void fill_efx(const Acoustics& acoustics, v1::Efx& out) {
    const Tail& tail = acoustics.tail;
    double power = 0;
    double first = tail.pre_delay.count();
    for (const Reflection& reflection : acoustics.reflections()) {
        first = power == 0 ? reflection.delay.count() : std::min(first, reflection.delay.count());
        power += std::pow(reflection.gain.value, 2);
    }
    const auto ratio = [&](Seconds band) {
        return tail.level.value > 0 ? std::clamp(band / tail.decay.mid, 0.1, 2.0) : 1;
    };
    out.set_density(1);
    out.set_diffusion(1);
    out.set_gain(power > 0 || tail.level.value > 0 ? 1 : 0);
    out.set_gain_hf(1);
    out.set_decay_time(std::clamp(tail.decay.mid.count(), 0.1, 20.0));
    out.set_decay_hf_ratio(ratio(tail.decay.high));
    out.set_decay_lf_ratio(ratio(tail.decay.low));
    out.set_reflections_gain(std::min(std::sqrt(power), 3.16));
    out.set_reflections_delay(std::min(first, 0.3));
    out.set_late_reverb_gain(std::min(tail.level.value, 10.0F));
    out.set_late_reverb_delay(std::clamp(tail.pre_delay.count() + Tail::onset.count() - first, 0.0, 0.1));
    out.set_hf_reference(8'000);
    out.set_lf_reference(125);
}

void fill_i3dl2(const v1::Efx& efx, v1::I3dl2& out) {
    out.set_room(millibels(efx.gain(), 0));
    out.set_room_hf(millibels(efx.gain_hf(), 0));
    out.set_decay_time(efx.decay_time());
    out.set_decay_hf_ratio(efx.decay_hf_ratio());
    out.set_reflections(millibels(efx.reflections_gain(), 1'000));
    out.set_reflections_delay(efx.reflections_delay());
    out.set_reverb(millibels(efx.late_reverb_gain(), 2'000));
    out.set_reverb_delay(efx.late_reverb_delay());
    out.set_diffusion(100 * efx.diffusion());
    out.set_density(100 * efx.density());
    out.set_hf_reference(efx.hf_reference());
}

}  // namespace

void fill_acoustics(std::span<const RoomMix> rooms, const Reverbs& reverbs, v1::Acoustics& out) {
    const Acoustics blend = blend_of(rooms);
    out.set_decay(blend.tail.decay.mid.count());
    out.set_decay_low(blend.tail.decay.low.count());
    out.set_decay_high(blend.tail.decay.high.count());
    out.set_level(blend.tail.level.value);
    out.set_pre_delay(blend.tail.level.value > 0 ? blend.tail.pre_delay.count() + Tail::onset.count() : 0);
    for (const Reflection& reflection : blend.reflections()) {
        v1::Reflection& added = *out.add_reflections();
        added.mutable_direction()->set_x(reflection.direction.x);
        added.mutable_direction()->set_y(reflection.direction.y);
        added.mutable_direction()->set_z(reflection.direction.z);
        added.set_delay(reflection.delay.count());
        added.set_gain(reflection.gain.value);
    }
    for (const RoomMix& room : rooms) {
        if (room.weight > 0 && room.acoustics.tail.level.value > 0) {
            (*out.mutable_reverbs())[printable(reverbs[room.reverb].name)] = room.weight;
        }
    }
    fill_efx(blend, *out.mutable_efx());
    fill_i3dl2(out.efx(), *out.mutable_i3dl2());
}

}  // namespace roomtone::wire
