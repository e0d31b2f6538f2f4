#pragma once

#include <vector>

#include "io/config/source/shelf.h"

namespace roomtone::source {

/// A key with a value, or with a block of further keys. Order and repeats matter.
struct KeyValue {
    Token key;
    Token value;
    std::vector<KeyValue> block;

    [[nodiscard]] bool is_block() const noexcept { return value.kind == Token::Kind::open; }
};

/// The top-level blocks of a KeyValues file, with its #include and #base lines carried out.
[[nodiscard]] std::vector<KeyValue> read_key_values(const std::filesystem::path& path, Text text,
                                                    Shelf& shelf);

}  // namespace roomtone::source
