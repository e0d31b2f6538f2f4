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
    /// As given by Diagnostics::add_file. The first is the one that the user named.
    std::uint32_t file = 0;

    auto operator<=>(const Place&) const = default;
};

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    Place place;
    std::string message;
    std::string cure;
};

/// Everything wrong with a file and those it names, gathered so that the user can mend it all in one go.
class Diagnostics {
public:
    /// Further errors, or further warnings, are only counted.
    static constexpr std::size_t most_kept = 1'000;

    explicit Diagnostics(std::string file) { files_.push_back({std::move(file)}); }

    void error(Place place, std::string message, std::string cure);
    void warning(Place place, std::string message, std::string cure);
    void add(Severity severity, Place place, std::string message, std::string cure);

    /// Lets `describe` show the lines at fault.
    void set_text(std::string text) { files_.front().text = std::move(text); }
    /// Gives the number that places in this file carry.
    std::uint32_t add_file(std::string name, std::string text);

    [[nodiscard]] const std::string& file(Place place = {}) const { return files_.at(place.file).name; }
    [[nodiscard]] bool has_errors() const noexcept { return errors_ > 0; }
    [[nodiscard]] std::size_t count() const noexcept { return errors_ + warnings_; }
    /// In the order of the file.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;
    /// As a compiler would print them.
    [[nodiscard]] std::string describe() const;

private:
    struct File {
        std::string name;
        std::string text;
    };

    std::vector<File> files_;
    std::vector<Diagnostic> all_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

[[nodiscard]] constexpr std::string_view name_of(Severity severity) noexcept {
    return severity == Severity::error ? "error" : "warning";
}

}  // namespace roomtone
