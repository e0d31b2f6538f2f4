#pragma once

#include <string>

namespace CLI {
class App;
}

namespace roomtone::cli {

/// roomtone(1), in roff. Its commands and options are the parser's own, so it agrees with `--help`.
[[nodiscard]] std::string man_page(const CLI::App& program);

}  // namespace roomtone::cli
