#include "core/dsp/locator.h"

#include "core/dsp/block.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/locator.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, max_lanes>;
using Vector = hn::Vec<Doubles>;

HWY_INLINE Vector along(Vec3 axis, Vector x, Vector y, Vector z) {
    const Doubles d;
    return hn::MulAdd(x, hn::Set(d, axis.x), hn::MulAdd(y, hn::Set(d, axis.y), z * hn::Set(d, axis.z)));
}

HWY_INLINE Vector length_of(Vector x, Vector y, Vector z) {
    return hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, z * z)));
}

void locate_columns(Locator::Columns& sounds, std::size_t count, const Pose& listener, Vec3 camera,
                    double metre) {
    const Doubles d;
    // Inside the head a sound spreads out, so passing through one does not flip it across.
    const Vector head = hn::Set(d, 0.25 * metre);
    const Vec3 boom = camera - listener.position;
    const bool first_person = boom == Vec3{};
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const Vector x = hn::LoadU(d, &sounds.x[i]) - hn::Set(d, camera.x);
        const Vector y = hn::LoadU(d, &sounds.y[i]) - hn::Set(d, camera.y);
        const Vector z = hn::LoadU(d, &sounds.z[i]) - hn::Set(d, camera.z);
        const Vector from_camera = length_of(x, y, z);
        const Vector distance =
            first_person ? from_camera
                         : length_of(x + hn::Set(d, boom.x), y + hn::Set(d, boom.y), z + hn::Set(d, boom.z));
        hn::StoreU(distance, d, &sounds.distance[i]);
        const Vector scale = hn::Set(d, 1) / hn::Max(from_camera, head);
        hn::StoreU(along(listener.facing.right, x, y, z) * scale, d, &sounds.right[i]);
        hn::StoreU(along(listener.facing.forward, x, y, z) * scale, d, &sounds.front[i]);

        const Vector stretch = hn::LoadU(d, &sounds.stretch[i]);
        const Vector inner = hn::LoadU(d, &sounds.full_within[i]) * stretch;
        const Vector span =
            hn::Max(hn::LoadU(d, &sounds.silent_beyond[i]) * stretch - inner, hn::Set(d, 1e-6));
        const Vector past = hn::Min(hn::Max(distance - inner, hn::Zero(d)), span);
        // A true point source would be silent at any distance, so none is smaller than a metre.
        const Vector size = hn::Max(inner, hn::Set(d, metre) * stretch);
        hn::StoreU(size * (span - past) / (span * (size + past)), d, &sounds.gain[i]);
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(locate_columns);

Locator::Locator(std::size_t capacity, double metre) : metre_(metre) {
    const std::vector<double> column(capacity + max_lanes, 1);
    columns_ = {column, column, column, column, column, column, column, column, column, column};
}

void Locator::place(std::size_t index, Vec3 position, double full_within, double silent_beyond) noexcept {
    columns_.x[index] = position.x;
    columns_.y[index] = position.y;
    columns_.z[index] = position.z;
    columns_.full_within[index] = full_within;
    columns_.silent_beyond[index] = silent_beyond;
    columns_.stretch[index] = 1;
}

void Locator::move(std::size_t from, std::size_t to) noexcept {
    place(to, position(from), columns_.full_within[from], columns_.silent_beyond[from]);
}

void Locator::locate(const Pose& listener, Vec3 camera, std::size_t count) noexcept {
    HWY_DYNAMIC_DISPATCH(locate_columns)(columns_, count, listener, camera, metre_);
}

}  // namespace roomtone
#endif
