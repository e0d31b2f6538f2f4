#include "io/config/source/tokens.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace roomtone::source {
namespace {

constexpr std::string_view spaces = " \t\r\n\v\f";

/// Terms are joined by || and &&. $WIN32 stands for any PC, and every other is false.
bool holds_on_pc(std::string_view tag) {
    bool any = false;
    bool all = true;
    for (std::size_t at = tag.find('$'); at != std::string_view::npos; at = tag.find('$', at)) {
        const std::size_t end = tag.find_first_of(" \t|&]", at);
        all = all && (folded(tag.substr(at, end - at)) == "$win32") != (tag[at - 1] == '!');
        at = tag.find_first_of("|$]", end);
        if (tag[at] != '$') {
            any = std::exchange(all, true) || any;
        }
    }
    return any;
}

}  // namespace

Token Tokens::take() {
    return std::exchange(ahead_, cut());
}

bool Tokens::take_tag() {
    return ahead_.kind != Token::Kind::tag || holds_on_pc(take().text);
}

void Tokens::skip(std::size_t bytes) {
    for (const char letter : text_.substr(0, bytes)) {
        line_ += letter == '\n' ? 1 : 0;
        column_ = letter == '\n' ? 1 : column_ + 1;
    }
    text_.remove_prefix(std::min(bytes, text_.size()));
}

void Tokens::skip_space_and_comments() {
    skip(text_.find_first_not_of(spaces));
    while (text_.starts_with("//")) {
        skip(text_.find('\n'));
        skip(text_.find_first_not_of(spaces));
    }
}

Token Tokens::cut() {
    skip_space_and_comments();
    Token token{.kind = Token::Kind::word, .place = {line_, column_, 1, file_}};
    std::size_t size = 1;
    if (text_.empty()) {
        token.kind = Token::Kind::end;
    } else if (text_.front() == '{' || text_.front() == '}') {
        token.kind = text_.front() == '{' ? Token::Kind::open : Token::Kind::close;
    } else if (text_.front() == '"') {
        const std::size_t end =
            std::min(text_.find_first_of(quotes_ == Quotes::span_lines ? "\"" : "\"\r\n", 1), text_.size());
        token.text = text_.substr(1, end - 1);
        token.unclosed = !text_.substr(end).starts_with('"');
        size = end + (token.unclosed ? 0 : 1);
    } else {
        constexpr std::size_t longest_tag = 200;
        const std::size_t end = text_.starts_with("[$") || text_.starts_with("[!$")
                                    ? text_.substr(0, longest_tag).find_first_of("]\n")
                                    : 0;
        const bool is_tag = end < text_.size() && end > 0 && text_[end] == ']';
        size = is_tag ? end + 1 : std::min(text_.find_first_of(" \t\r\n\v\f\"{}"), text_.size());
        token.kind = is_tag ? Token::Kind::tag : Token::Kind::word;
        token.text = text_.substr(0, size);
    }
    token.place.width =
        static_cast<std::uint32_t>(std::min(size, text_.substr(0, size).find_first_of("\r\n")));
    skip(size);
    return token;
}

bool may_nest(std::size_t depth, Place brace, Diagnostics& diagnostics) {
    if (depth >= limits::source_depth) {
        diagnostics.error(
            brace,
            fmt::format("blocks are nested more than {} deep, which is the limit", limits::source_depth),
            "close each block with }");
    }
    return depth < limits::source_depth;
}

void warn_of_unclosed_block(Place brace, Diagnostics& diagnostics) {
    diagnostics.warning(brace, "this block is never closed, so it runs to the end of the file",
                        "add the missing }");
}

void warn_of_stray_brace(Place brace, Diagnostics& diagnostics) {
    diagnostics.warning(brace, "this } closes no block", "remove it");
}

}  // namespace roomtone::source
