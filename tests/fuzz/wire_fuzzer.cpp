// What comes in by a socket or in a script: framing, messages, their JSON form, and the web port's rules.

#include <algorithm>

#include "core/base/text.h"
#include "fuzz/examples.h"
#include "fuzz/fuzzer.h"
#include "fuzz/mutator.h"
#include "io/net/framing.h"
#include "io/net/web_rules.h"
#include "io/wire/message.h"
#include "io/wire/script.h"
#include "support/folder.h"
#include "support/protocol.h"

namespace roomtone::fuzz {
namespace {

void try_message(std::string_view bytes) {
    const auto message = wire::decode(bytes);
    if (const auto* const invalid = message ? std::get_if<wire::Invalid>(&message->body) : nullptr) {
        require(!invalid->reason.empty() && !test::contains(invalid->reason, "\n"), "a refusal is one line");
    }
}

void try_stream(std::string_view bytes) {
    constexpr std::size_t piece = 3;
    FrameReader reader(limits::message_bytes);
    std::vector<std::string> frames;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        reader.append(bytes.substr(at, piece));
        for (auto frame = reader.next(); frame && *frame; frame = reader.next()) {
            frames.emplace_back(**frame);
        }
    }
    require(frames == frames_in(bytes), "a stream holds the same messages however it is cut up");
    if (!frames.empty()) {
        try_message(frames.front());
    }
}

void try_script(std::string_view text) {
    static test::Folder folder;
    Diagnostics diagnostics("script.jsonl");
    const auto script = wire::read_script(folder.write("script.jsonl", text), diagnostics);
    require(std::ranges::is_sorted(script, {}, &wire::ScriptLine::at), "a script is in order of time");
    for (const wire::ScriptLine& line : script) {
        try_message(line.bytes);
    }
    std::ignore = diagnostics.describe();
}

/// A digit for the method, one of flags, and the path and each header, with bars between them.
void try_web_request(std::string_view text) {
    const std::vector<std::string> parts = split(text, "|");
    if (parts.size() != 5 || parts[0].size() != 2) {
        return;
    }
    const auto flag = [&](int bit) { return (parts[0][1] >> bit & 1) != 0; };
    const WebRequest request{.method = static_cast<WebRequest::Method>(parts[0][0] & 3),
                             .path = parts[1],
                             .host = parts[2],
                             .origin = parts[3],
                             .content_length = parts[4],
                             .chunked = flag(0),
                             .websocket = flag(1),
                             .remote = flag(2),
                             .stranger = flag(3)};
    constexpr std::array files{WebFile{"/index.html", "text/html", "page"}};
    const auto verdict = judge(request, files);
    if (std::holds_alternative<WebRefusal>(verdict)) {
        return;
    }
    require(request.origin.empty() || folded(request.origin).ends_with("//" + folded(request.host)),
            "another site's page is refused");
    if (std::holds_alternative<WebMessages>(verdict) && !request.websocket) {
        require(std::stoull(request.content_length) <= limits::message_bytes, "a body is within the limit");
    }
}

}  // namespace

std::vector<std::string> seeds() {
    std::vector<std::string> inputs = examples_in_manual("json");
    for (const std::string& json : example_messages()) {
        inputs.insert(inputs.end(), {json, test::encode(json), framed(test::encode(json)) + framed("")});
    }
    inputs.insert(inputs.end(), {"00|/|localhost:7461||", "20|/message|127.0.0.1|http://127.0.0.1|4194304",
                                 "02|/socket|[::1]:80||", "2<|/message|127.0.0.2:1|https://127.0.0.2:1|65536",
                                 "10|/healthz|localhost||0", "00|/metrics|localhost||"});
    return inputs;
}

void try_input(std::string_view input) {
    try_message(input);
    try_stream(input);
    try_script(input);
    try_web_request(input);
}

}  // namespace roomtone::fuzz
