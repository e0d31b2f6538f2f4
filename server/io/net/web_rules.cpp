#include "io/net/web_rules.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "core/base/text.h"
#include "io/net/strangers.h"

namespace roomtone {
namespace {

using Method = WebRequest::Method;

struct PageAt {
    std::string_view path;
    WebPage page;
};

constexpr std::array<PageAt, 3> pages{
    {{"/healthz", WebPage::health}, {"/livez", WebPage::liveness}, {"/metrics", WebPage::metrics}}};

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Any port will do, as a tunnel may have another than ours.
std::string_view without_port(std::string_view host) {
    const std::size_t colon = host.rfind(':');
    return colon != std::string_view::npos && is_number(host.substr(colon + 1)) ? host.substr(0, colon)
                                                                                : host;
}

bool is_loopback(std::string_view name) {
    constexpr std::array<std::string_view, 3> names{"127.0.0.1", "localhost", "[::1]"};
    return std::ranges::contains(names, name);
}

/// Any address will do: no site can point one elsewhere, and a router may have changed ours.
bool may_be_this_machine(std::string_view name) {
    const std::string whole = own_name();
    const std::string first = whole.substr(0, whole.find('.'));
    const bool is_address = !name.empty() && name.find_first_not_of("0123456789.") == std::string_view::npos;
    // Routers and mDNS name a machine in these domains, where nobody can own a site.
    constexpr std::array domains{"", ".local", ".lan", ".home.arpa", ".internal"};
    return is_address || is_loopback(name) || name == whole ||
           std::ranges::any_of(domains, [&](const char* domain) { return name == first + domain; });
}

/// A page whose own name has been pointed at the daemon gives itself away by Host, and any other page by
/// Origin, which browsers put on every POST and WebSocket. Programs send no Origin.
std::optional<WebRefusal> check_access(const WebRequest& request) {
    const std::string host = folded(request.host);
    if (request.remote && !may_be_this_machine(without_port(host))) {
        return WebRefusal{HttpStatus::forbidden,
                          "the Host header must be the daemon's address, or its machine's own name"};
    }
    if (!request.remote && !is_loopback(without_port(host))) {
        return WebRefusal{HttpStatus::forbidden, "the Host header must name 127.0.0.1 or localhost"};
    }
    if (!request.origin.empty() &&
        folded(request.origin) != (request.remote ? "https://" : "http://") + host) {
        return WebRefusal{HttpStatus::forbidden, "only the daemon's own pages may use it from a browser"};
    }
    return std::nullopt;
}

WebVerdict judge_message(const WebRequest& request) {
    if (request.method != Method::post) {
        return WebRefusal{HttpStatus::method_not_allowed, "/message takes only POST", "Allow: POST\r\n"};
    }
    const std::string_view stated = request.content_length;
    if (request.chunked || stated.empty()) {
        return WebRefusal{HttpStatus::length_required,
                          "send the message with a Content-Length, and not in chunks"};
    }
    if (!is_number(stated)) {
        return WebRefusal{HttpStatus::bad_request, "its Content-Length is not a number"};
    }
    // libwebsockets reads no length of more than 30 digits, whatever its value.
    std::size_t length = SIZE_MAX;
    std::from_chars(stated.data(), stated.data() + stated.size(), length);
    if (length > limits::message_bytes || stated.size() > 20) {
        return WebRefusal{HttpStatus::content_too_large,
                          fmt::format("it is over the limit of {} bytes", limits::message_bytes)};
    }
    if (request.stranger && length > limits::stranger_message_bytes) {
        return WebRefusal{HttpStatus::content_too_large, std::string(stranger_refusal)};
    }
    if (length == 0) {
        return WebRefusal{HttpStatus::bad_request, "its body is empty"};
    }
    return WebMessages{};
}

WebVerdict judge_get(const WebRequest& request, std::span<const WebFile> files) {
    const std::string_view path = request.path == "/" ? "/index.html" : std::string_view(request.path);
    const auto file = std::ranges::find(files, path, &WebFile::path);
    const auto* const page = std::ranges::find(pages, path, &PageAt::path);
    if (file == files.end() && page == pages.end()) {
        return WebRefusal{HttpStatus::not_found, "there is nothing at this path; messages go to /message"};
    }
    if (request.method != Method::get && request.method != Method::head) {
        return WebRefusal{HttpStatus::method_not_allowed, "this path takes only GET; messages go to /message",
                          "Allow: GET, HEAD\r\n"};
    }
    if (request.chunked || (!request.content_length.empty() && request.content_length != "0")) {
        return WebRefusal{HttpStatus::bad_request, "a GET may have no body"};
    }
    return page == pages.end() ? WebVerdict(*file) : page->page;
}

std::string_view phrase_of(HttpStatus status) {
    switch (status) {
        case HttpStatus::ok:
            return "OK";
        case HttpStatus::bad_request:
            return "Bad Request";
        case HttpStatus::unauthorized:
            return "Unauthorized";
        case HttpStatus::forbidden:
            return "Forbidden";
        case HttpStatus::not_found:
            return "Not Found";
        case HttpStatus::method_not_allowed:
            return "Method Not Allowed";
        case HttpStatus::request_timeout:
            return "Request Timeout";
        case HttpStatus::length_required:
            return "Length Required";
        case HttpStatus::content_too_large:
            return "Content Too Large";
        case HttpStatus::unprocessable_content:
            return "Unprocessable Content";
        case HttpStatus::upgrade_required:
            return "Upgrade Required";
        case HttpStatus::service_unavailable:
            return "Service Unavailable";
    }
    return "";
}

}  // namespace

WebVerdict judge(const WebRequest& request, std::span<const WebFile> files) {
    if (auto refusal = check_access(request)) {
        return std::move(*refusal);
    }
    if (request.path == "/socket") {
        return request.websocket && request.method == Method::get
                   ? WebVerdict(WebMessages{})
                   : WebRefusal{HttpStatus::upgrade_required, "/socket takes only a WebSocket",
                                "Upgrade: websocket\r\n"};
    }
    if (request.websocket) {
        return WebRefusal{HttpStatus::not_found, "the WebSocket is at /socket"};
    }
    return request.path == "/message" ? judge_message(request) : judge_get(request, files);
}

std::string_view bearer_token(std::string_view authorization) {
    constexpr std::string_view scheme = "bearer ";
    const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
    return start != std::string_view::npos && folded(authorization.substr(0, scheme.size())) == scheme
               ? authorization.substr(start)
               : "";
}

std::string response_head(HttpStatus status, std::string_view content_type, std::size_t length,
                          std::string_view headers) {
    return fmt::format(
        "HTTP/1.1 {} {}\r\n"
        "Content-Type: {}\r\n"
        "Content-Length: {}\r\n"
        "Cache-Control: no-store\r\n"
        "Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'\r\n"
        "Cross-Origin-Resource-Policy: same-origin\r\n"
        "Referrer-Policy: no-referrer\r\n"
        "X-Content-Type-Options: nosniff\r\n"
        "X-Frame-Options: DENY\r\n"
        "{}\r\n",
        static_cast<int>(status), phrase_of(status), content_type, length, headers);
}

}  // namespace roomtone
