#include "app/tune/last_good.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/random.h"
#include "io/config/text_saver.h"

namespace roomtone {

namespace fs = std::filesystem;

fs::path stem_for(const fs::path& folder, const fs::path& scene) {
    return folder /
           fmt::format("{:016x}", Random(0, fs::weakly_canonical(fs::absolute(scene)).string()).next());
}

std::optional<std::string> last_good_text(const fs::path& folder, const fs::path& scene) {
    auto text = read_text(stem_for(folder, scene) += ".toml", limits::scene_bytes);
    return text ? std::optional(std::move(*text)) : std::nullopt;
}

Result<> keep_good_text(const fs::path& folder, const fs::path& scene, const std::string& text) {
    if (last_good_text(folder, scene) == text) {
        return {};
    }
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    return save_text(stem_for(folder, scene) += ".toml", text, Outlasts::power_cut);
}

}  // namespace roomtone
