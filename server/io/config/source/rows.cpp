#include "io/config/source/rows.h"

#include <algorithm>

namespace roomtone::source {
namespace {

using Kind = Token::Kind;

/// Without its closing quote, "1.0 "1.0" "0.0" falls into numbers and the gaps between them.
void mend_quotes(Row& row, Diagnostics& diagnostics) {
    if (row.words.back().unclosed) {
        diagnostics.warning(row.words.back().place, "a quote is missing on this line",
                            R"(put each value between a pair of ")");
        std::erase_if(row.words, [](const Token& word) {
            return word.text.find_first_not_of(" \t") == std::string_view::npos &&
                   (word.unclosed || !word.text.empty());
        });
    }
}

/// Reads up to a closing brace, or the end. False once blocks have nested too deep.
bool read_lines(Tokens& tokens, std::vector<Row>& rows, std::size_t depth, Diagnostics& diagnostics) {
    while (tokens.peek().kind != Kind::end && tokens.peek().kind != Kind::close) {
        Row row;
        for (const std::uint32_t line = tokens.peek().place.line;
             tokens.peek().kind == Kind::word && tokens.peek().place.line == line;) {
            row.words.push_back(tokens.take());
        }
        const bool wanted = tokens.take_tag();
        if (!row.words.empty()) {
            mend_quotes(row, diagnostics);
        }
        row.is_block = tokens.peek().kind == Kind::open;
        if (row.is_block) {
            const Place brace = tokens.take().place;
            if (!may_nest(depth, brace, diagnostics) ||
                !read_lines(tokens, row.rows, depth + 1, diagnostics)) {
                return false;
            }
            if (tokens.take().kind == Kind::end) {
                warn_of_unclosed_block(brace, diagnostics);
            }
            if (row.words.empty()) {
                diagnostics.warning(brace, "this block has no name, and is skipped", "put its name above it");
            }
        }
        if (wanted && !row.words.empty()) {
            rows.push_back(std::move(row));
        }
    }
    return true;
}

}  // namespace

std::vector<Row> read_rows(Text text, Diagnostics& diagnostics) {
    Tokens tokens(text, Tokens::Quotes::end_with_line);
    std::vector<Row> rows;
    while (read_lines(tokens, rows, 0, diagnostics) && tokens.peek().kind == Kind::close) {
        warn_of_stray_brace(tokens.take().place, diagnostics);
    }
    return rows;
}

}  // namespace roomtone::source
