#pragma once

#include <memory>

namespace roomtone {

/// What one of ALSA's functions, called by `make`, puts in its argument. Null if it fails.
template <typename T, typename Freed>
auto owned(const auto& make, Freed (*release)(T*)) {
    T* made = nullptr;
    return std::unique_ptr<T, Freed (*)(T*)>(make(&made) < 0 ? nullptr : made, release);
}

}  // namespace roomtone
