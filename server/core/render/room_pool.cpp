#include "core/render/room_pool.h"

#include <tuple>
#include <utility>

#include "core/dsp/summing.h"

namespace roomtone {

RoomPool::RoomPool(const Scene& scene, const Layout& layout) : scene_(scene) {
    slots_.reserve(size);
    while (slots_.size() < size) {
        slots_.emplace_back(layout);
    }
}

void RoomPool::take_over(RoomPool& earlier, const Continuity& continuity) noexcept {
    constexpr RoomKey nobodys{first_ray_key - 1};
    slots_.swap(earlier.slots_);
    block_ = earlier.block_;
    shared_was_silent_ = earlier.shared_was_silent_;
    for (Slot& slot : slots_) {
        if (slot.key && index_of(*slot.key) < first_ray_key) {
            const auto reverb = continuity.reverbs.of(static_cast<ReverbId>(*slot.key));
            slot.key = reverb ? key_of(*reverb) : nobodys;
        }
    }
}

void RoomPool::begin_block(const MixPlan& plan) noexcept {
    ++block_;
    claimed_ = 0;
    shared_ = {};
    for (Slot& slot : slots_) {
        slot.send = {};
        slot.last_gain = std::exchange(slot.gain, 0.0F);
        slot.power = 0;
        slot.pull = {};
    }
    for (const RoomMix& mix : plan.rooms) {
        if (Slot* const slot = slot_for(key_of(mix.reverb))) {
            slot->last_used = block_;
            slot->acoustics = mix.acoustics;
            slot->gain = std::sqrt(mix.weight);
        }
    }
}

std::uint8_t RoomPool::claim(RoomKey key, Gain gain, Bearing bearing, const auto& acoustics) noexcept {
    const bool in_use = std::ranges::any_of(
        slots_, [&](const Slot& slot) { return slot.key == key && slot.last_used == block_; });
    Slot* const slot = in_use || claimed_ < size - RoomMix::most ? slot_for(key) : nullptr;
    if (!slot) {
        return listener;
    }
    if (!in_use) {
        ++claimed_;
        slot->last_used = block_;
        slot->acoustics = acoustics();
    }
    const float power = gain.value * gain.value;
    slot->power += power;
    slot->pull = {slot->pull.right + bearing.right * power, slot->pull.front + bearing.front * power};
    return static_cast<std::uint8_t>(slot - slots_.data());
}

std::uint8_t RoomPool::claim(ReverbId reverb, Gain gain, Bearing bearing) noexcept {
    return claim(key_of(reverb), gain, bearing,
                 [&] { return scene_.reverbs[reverb].acoustics(scene_.world.axes); });
}

std::uint8_t RoomPool::claim(const OwnReverb& reverb, Gain gain, Bearing bearing) noexcept {
    return claim(reverb.key, gain, bearing, [&] { return Acoustics{reverb.tail}; });
}

RoomPool::Slot* RoomPool::slot_for(RoomKey key) noexcept {
    if (const auto own = std::ranges::find(slots_, key, &Slot::key); own != slots_.end()) {
        return &*own;
    }
    const auto in_use = [&](const Slot& slot) { return slot.key && slot.last_used + 1 >= block_; };
    Slot& oldest = *std::ranges::min_element(slots_, {}, [&](const Slot& slot) {
        return std::tuple(in_use(slot), !slot.room.asleep(), slot.last_used);
    });
    if (in_use(oldest)) {
        return nullptr;
    }
    if (!oldest.room.asleep()) {
        oldest.room.drop();
        return nullptr;
    }
    oldest.key = key;
    oldest.variant = static_cast<std::uint32_t>(key);
    return &oldest;
}

void RoomPool::render(const MixPlan& plan, StripMixer& mixer, Block& out) noexcept {
    const bool no_ramp_needed = std::exchange(shared_was_silent_, peak_of(shared_.samples) == 0);
    for (Slot& slot : slots_) {
        if (slot.gain > 0 || slot.last_gain > 0) {
            add_ramped(shared_.samples, no_ramp_needed ? slot.gain : slot.last_gain, slot.gain,
                       slot.send.samples);
        }
        if (slot.key) {
            slot.emphasis = slot.power > 0 || slot.gain > 0 ? emphasis_of(slot, plan) : slot.emphasis;
            const Tail& tail = slot.acoustics.tail;
            slot.room.render(slot.send.samples, slot.acoustics,
                             {tail.decay, tail.level, slot.emphasis, slot.variant,
                              block_time * static_cast<double>(block_)},
                             plan.listener.facing, mixer, out);
        }
    }
}

Quadrants RoomPool::emphasis_of(const Slot& slot, const MixPlan& plan) noexcept {
    // A room that the listener is in is all around. Any other is heard from where its sounds are.
    const bool from_rays = index_of(*slot.key) >= first_ray_key;
    const float outside =
        slot.power > 0 ? 0.9F * (1 - std::min(from_rays ? plan.indoor : slot.gain * slot.gain, 1.0F)) : 0;
    if (outside == 0) {
        return no_emphasis;
    }
    Quadrants emphasis = corner_shares({slot.pull.right / slot.power, slot.pull.front / slot.power});
    for (float& corner : emphasis) {
        corner = std::lerp(1.0F, 4 * corner, outside);
    }
    return emphasis;
}

void RoomPool::drop_tails() noexcept {
    for (Slot& slot : slots_) {
        slot.room.drop();
    }
}

void RoomPool::clear() noexcept {
    for (Slot& slot : slots_) {
        if (!slot.room.asleep()) {
            slot.room.clear();
        }
    }
    shared_was_silent_ = true;
}

}  // namespace roomtone
