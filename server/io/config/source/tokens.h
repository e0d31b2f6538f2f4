#pragma once

#include <optional>
#include <string_view>

#include "core/base/diagnostics.h"

namespace roomtone::source {

struct Token {
    enum class Kind : std::uint8_t { end, word, open, close, tag };

    Kind kind = Kind::end;
    /// Without its quotes.
    std::string_view text;
    Place place;
    /// Its opening quote has no partner.
    bool unclosed = false;
};

/// The text of one file, and the number that places in it carry.
struct Text {
    std::string_view bytes;
    std::uint32_t file = 0;
};

/// Cuts Source's text into words, braces and platform tags. There are no escapes or block comments.
class Tokens {
public:
    enum class Quotes : std::uint8_t { span_lines, end_with_line };

    Tokens(Text text, Quotes quotes) : text_(text.bytes), file_(text.file), quotes_(quotes), ahead_(cut()) {}

    [[nodiscard]] const Token& peek() const noexcept { return ahead_; }
    Token take();
    /// Takes a tag such as [$WIN32], if one is next. False if it rules out a PC.
    bool take_tag();

private:
    void skip(std::size_t bytes);
    void skip_space_and_comments();
    Token cut();

    std::string_view text_;
    std::uint32_t file_;
    std::uint32_t line_ = 1;
    std::uint32_t column_ = 1;
    Quotes quotes_;
    Token ahead_;
};

/// Whether a block may open inside `depth` others. If not, that is reported.
[[nodiscard]] bool may_nest(std::size_t depth, Place brace, Diagnostics& diagnostics);
void warn_of_unclosed_block(Place brace, Diagnostics& diagnostics);
void warn_of_stray_brace(Place brace, Diagnostics& diagnostics);

}  // namespace roomtone::source
