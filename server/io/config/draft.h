#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace roomtone {

class TomlText;

/// One value of a scene that has been set, and not saved. Values are in TOML, and absent for no key.
struct Tweak {
    std::string path;
    std::optional<std::string> value;
    /// In the file.
    std::optional<std::string> was;
    /// It does not fit the file as that is now. It is kept in case the file changes back.
    bool dormant = false;

    bool operator==(const Tweak&) const = default;
};

/// A scene's text with a designer's tweaks spliced in. What is heard is this text, and so is what is saved.
class Draft {
public:
    explicit Draft(std::string saved);
    explicit Draft(const std::shared_ptr<const TomlText>& saved);

    [[nodiscard]] const std::string& saved() const noexcept { return saved_; }
    [[nodiscard]] const std::string& text() const noexcept;
    /// Only if it is TOML, as that of a scene which plays is.
    [[nodiscard]] const TomlText& parsed() const { return **parsed_; }
    [[nodiscard]] const std::vector<Tweak>& tweaks() const noexcept { return tweaks_; }

    [[nodiscard]] Result<std::optional<std::string>> value_at(const std::string& path) const;
    /// It does not check that the result is a good scene.
    [[nodiscard]] Result<Draft> with(const std::string& path, const std::optional<std::string>& value) const;
    /// Much faster than one by one. If it fails, each half may still succeed.
    [[nodiscard]] Result<Draft> with_all(std::span<const Tweak> tweaks) const;
    [[nodiscard]] Draft with_dormant(Tweak tweak) const;
    [[nodiscard]] Draft untweaked() const;

private:
    /// Shared, since a draft is copied for each edit and a large scene is slow to parse.
    using Parsed = Result<std::shared_ptr<const TomlText>>;

    std::string saved_;
    Parsed parsed_saved_;
    Parsed parsed_;
    std::vector<Tweak> tweaks_;
};

/// The file that keeps tweaks through a crash.
[[nodiscard]] std::string tweaks_as_text(const std::string& scene, const std::vector<Tweak>& tweaks);
[[nodiscard]] Result<std::vector<Tweak>> tweaks_from_text(std::string text);

}  // namespace roomtone
