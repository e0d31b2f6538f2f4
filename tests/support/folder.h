#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace roomtone::test {

/// A new, empty folder that is removed with everything in it.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    [[nodiscard]] std::string operator/(std::string_view name) const { return path_ / name; }

    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes);

    /// The names of what it holds, in order.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
    return text.contains(part);
}

}  // namespace roomtone::test
