#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace roomtone {

/// A stretch of one line of a text file. Lines and columns count from 1; line 0 is the whole file.
struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t width = 0;

    auto operator<=>(const Place&) const = default;
};

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    Place place;
    std::string message;
    std::string cure;
};

/// Everything wrong with one file, gathered so that the user can mend it all in one go.
class Diagnostics {
public:
    explicit Diagnostics(std::string file) : file_(std::move(file)) {}

    void error(Place place, std::string message, std::string cure);
    void warning(Place place, std::string message, std::string cure);

    /// Lets `describe` show the lines at fault.
    void set_text(std::string text) { text_ = std::move(text); }

    [[nodiscard]] const std::string& file() const noexcept { return file_; }
    [[nodiscard]] bool has_errors() const noexcept { return errors_ > 0; }
    [[nodiscard]] std::size_t count() const noexcept { return all_.size(); }
    /// In the order of the file.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;
    /// As a compiler would print them.
    [[nodiscard]] std::string describe() const;

private:
    std::string file_;
    std::string text_;
    std::vector<Diagnostic> all_;
    std::size_t errors_ = 0;
};

[[nodiscard]] constexpr std::string_view name_of(Severity severity) noexcept {
    return severity == Severity::error ? "error" : "warning";
}

}  // namespace roomtone
