#pragma once

#include <memory>

struct sf_private_tag;

namespace roomtone {

struct CloseSndfile {
    void operator()(sf_private_tag* file) const noexcept;
};

/// An open SNDFILE, without libsndfile's header.
using SndfileHandle = std::unique_ptr<sf_private_tag, CloseSndfile>;

}  // namespace roomtone
