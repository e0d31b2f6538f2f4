#include "io/media/sndfile_handle.h"

#include <sndfile.h>

namespace roomtone {

void CloseSndfile::operator()(SNDFILE* file) const noexcept {
    sf_close(file);
}

}  // namespace roomtone
