#include "core/base/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace roomtone {

namespace fs = std::filesystem;

fs::path portable_path(std::string typed) {
    std::ranges::replace(typed, '\\', '/');
    return typed;
}

Result<std::size_t> regular_file_size(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        return failure("there is no such file");
    }
    if (!error && !fs::is_regular_file(status)) {
        return failure("it is {}", fs::is_directory(status) ? "a folder" : "not a regular file");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return failure("{}", error.message());
    }
    return size;
}

Result<std::string> read_text(const fs::path& path, std::size_t max_bytes) {
    const auto size = regular_file_size(path);
    if (!size) {
        return failure(size);
    }
    if (*size > max_bytes) {
        return failure("it is over the limit of {} MiB", max_bytes / limits::mebibyte);
    }
    std::string text(*size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
        return failure("{}", std::generic_category().message(errno));
    }
    return text;
}

bool is_sound_file(const fs::path& name) {
    constexpr auto extensions =
        std::to_array<std::string_view>({".wav", ".wave", ".bwf", ".w64", ".rf64", ".aif", ".aiff", ".aifc",
                                         ".caf", ".au", ".snd", ".flac", ".ogg", ".oga", ".opus", ".mp3"});
    return !name.filename().string().starts_with('.') &&
           std::ranges::contains(extensions, folded(name.extension().string()));
}

std::vector<std::string> names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         entry != fs::directory_iterator(); entry.increment(error)) {
        names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

Result<PendingFile> PendingFile::create(const fs::path& destination) {
    const auto refuse = [&](std::string_view reason) {
        return failure("cannot write {}: {}", in_quotes(destination.string()), reason);
    };
    // Renaming would replace a link or a device itself. Follow the one, and write straight to the other.
    std::error_code error;
    if (fs::is_character_file(destination, error)) {
        return PendingFile({}, destination);
    }
    if (const auto size = regular_file_size(destination); !size && fs::exists(destination, error)) {
        return refuse(size.error());
    }
    const fs::path target = fs::exists(destination, error) ? fs::canonical(destination, error) : destination;
    const fs::path temporary = fmt::format("{}.{:08x}.part", target.string(), std::random_device{}());
    if (!std::ofstream(temporary)) {
        return refuse(std::generic_category().message(errno));
    }
    return PendingFile(temporary, target);
}

PendingFile::PendingFile(fs::path temporary, fs::path destination)
    : temporary_(std::move(temporary)), destination_(std::move(destination)) {}

PendingFile::PendingFile(PendingFile&& other) noexcept
    : temporary_(std::exchange(other.temporary_, {})), destination_(std::move(other.destination_)) {}

PendingFile::~PendingFile() {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
}

Result<> PendingFile::commit() {
    std::error_code error;
    if (!temporary_.empty()) {
        fs::rename(temporary_, destination_, error);
    }
    if (error) {
        return failure("cannot write {}: {}", in_quotes(destination_.string()), error.message());
    }
    temporary_.clear();
    return {};
}

}  // namespace roomtone
