#include "io/config/source/key_values.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace roomtone::source {
namespace {

namespace fs = std::filesystem;
using Kind = Token::Kind;
using Blocks = std::vector<KeyValue>;

/// Gives `block` the keys of `base` that it lacks.
void fill_gaps(Blocks& block, Blocks base) {
    std::map<std::string, std::size_t> own;
    for (std::size_t i = 0; i < block.size(); ++i) {
        own.emplace(folded(block[i].key.text), i);
    }
    for (KeyValue& entry : base) {
        if (const auto match = own.find(folded(entry.key.text)); match == own.end()) {
            block.push_back(std::move(entry));
        } else {
            fill_gaps(block[match->second].block, std::move(entry.block));
        }
    }
}

class Reader {
public:
    explicit Reader(Shelf& shelf) : shelf_(shelf), diagnostics_(shelf.diagnostics()) {}

    Blocks read_file(const fs::path& path, Text text) {
        std::error_code ignored;
        open_files_.push_back(fs::weakly_canonical(path, ignored));
        Tokens tokens(text, Tokens::Quotes::span_lines);
        std::vector<KeyValue> directives;
        Blocks blocks = read_top_level(tokens, directives);
        for (const KeyValue& directive : directives) {
            Blocks other = follow(directive.value, path.parent_path());
            if (folded(directive.key.text) == "#include" || blocks.empty()) {
                std::ranges::move(other, std::back_inserter(blocks));
            } else if (!other.empty()) {
                fill_gaps(blocks.front().block, std::move(other.front().block));
            }
        }
        open_files_.pop_back();
        return blocks;
    }

private:
    Blocks read_top_level(Tokens& tokens, std::vector<KeyValue>& directives) {
        Blocks blocks;
        for (bool in_junk = false; tokens.peek().kind != Kind::end && !shelf_.given_up();) {
            KeyValue entry{.key = tokens.peek().kind == Kind::open ? Token{} : take(tokens)};
            const std::string word = folded(entry.key.text);
            if ((word == "#include" || word == "#base") && tokens.peek().kind == Kind::word) {
                entry.value = take(tokens);
                if (tokens.take_tag()) {
                    directives.push_back(std::move(entry));
                }
            } else if (entry.key.kind == Kind::close) {
                warn_of_stray_brace(entry.key.place, diagnostics_);
            } else if (const bool wanted = tokens.take_tag(); tokens.peek().kind == Kind::open) {
                in_junk = false;
                if (read_block(tokens, entry, 0) && wanted) {
                    blocks.push_back(std::move(entry));
                }
            } else if (!std::exchange(in_junk, true)) {
                diagnostics_.warning(entry.key.place, "this text is in no block, and is skipped",
                                     "begin a comment with //");
            }
        }
        return blocks;
    }

    /// The next token is its opening brace. False if it has no name.
    bool read_block(Tokens& tokens, KeyValue& owner, std::size_t depth) {
        owner.value = tokens.take();
        if (!may_nest(depth, owner.value.place, diagnostics_)) {
            shelf_.give_up();
        }
        while (!shelf_.given_up() && tokens.peek().kind != Kind::close && tokens.peek().kind != Kind::end) {
            read_entry(tokens, owner.block, depth + 1);
        }
        if (!shelf_.given_up() && tokens.take().kind == Kind::end) {
            warn_of_unclosed_block(owner.value.place, diagnostics_);
        }
        if (owner.key.kind != Kind::word && !shelf_.given_up()) {
            diagnostics_.warning(owner.value.place, "this block has no name, and is skipped",
                                 "check that each key before it has one value");
        }
        return owner.key.kind == Kind::word;
    }

    void read_entry(Tokens& tokens, Blocks& block, std::size_t depth) {
        KeyValue entry{.key = tokens.peek().kind == Kind::open ? Token{} : take(tokens)};
        bool wanted = tokens.take_tag();
        if (tokens.peek().kind == Kind::open) {
            wanted = read_block(tokens, entry, depth) && wanted;
        } else if (tokens.peek().kind == Kind::word) {
            entry.value = take(tokens);
            wanted = tokens.take_tag() && wanted;
        } else {
            diagnostics_.warning(entry.key.place,
                                 fmt::format("{} has no value, and is skipped", in_quotes(entry.key.text)),
                                 "check that each key in this block has one value");
            wanted = false;
        }
        if (wanted) {
            block.push_back(std::move(entry));
        }
    }

    Token take(Tokens& tokens) {
        const Token token = tokens.take();
        if (token.unclosed || token.text.contains('\n')) {
            diagnostics_.warning(token.place, "this quote does not end on its line", R"(add the missing ")");
        }
        return token;
    }

    Blocks follow(const Token& name, const fs::path& folder) {
        const fs::path path = shelf_.find(folder, name.text);
        std::error_code error;
        if (shelf_.given_up()) {
            return {};
        }
        if (!fs::exists(path, error)) {
            diagnostics_.warning(name.place, fmt::format("there is no file {}", in_quotes(name.text)),
                                 "give its path from the folder of this file");
        } else if (std::ranges::contains(open_files_, fs::weakly_canonical(path, error))) {
            diagnostics_.error(name.place,
                               fmt::format("{} includes itself, in a cycle", in_quotes(name.text)),
                               "remove this line");
            shelf_.give_up();
        } else if (open_files_.size() == limits::source_depth) {
            diagnostics_.error(name.place,
                               fmt::format("includes are nested more than {} deep, which is the limit",
                                           limits::source_depth),
                               "list the files in a manifest");
            shelf_.give_up();
        } else if (const auto text = shelf_.read(path, name.place)) {
            return read_file(path, *text);
        }
        return {};
    }

    Shelf& shelf_;
    Diagnostics& diagnostics_;
    std::vector<fs::path> open_files_;
};

}  // namespace

std::vector<KeyValue> read_key_values(const fs::path& path, Text text, Shelf& shelf) {
    return Reader(shelf).read_file(path, text);
}

}  // namespace roomtone::source
