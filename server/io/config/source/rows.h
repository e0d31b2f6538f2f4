#pragma once

#include <vector>

#include "io/config/source/tokens.h"

namespace roomtone::source {

/// The words on one line of a mixer file, or a block of such lines under its name.
struct Row {
    std::vector<Token> words;
    bool is_block = false;
    std::vector<Row> rows;
};

/// A mixer file looks like KeyValues, but its rows are of any width, and end where their lines do.
[[nodiscard]] std::vector<Row> read_rows(Text text, Diagnostics& diagnostics);

}  // namespace roomtone::source
