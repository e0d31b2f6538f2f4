#include "io/net/web_connection.h"

#include <utility>

#include <libwebsockets.h>

#include "core/base/text.h"
#include "io/net/strangers.h"

namespace roomtone {
namespace {

constexpr std::string_view json_type = "application/json";

/// Repeats of it come joined.
std::string header(lws* stream, lws_token_indexes token) {
    std::string text(lws_hdr_total_length(stream, token) + 1, '\0');
    const int length = lws_hdr_copy(stream, text.data(), static_cast<int>(text.size()), token);
    return length < 0 ? "?" : text.substr(0, length);
}

WebRequest request_of(lws* stream) {
    using Method = WebRequest::Method;
    WebRequest request{.host = header(stream, WSI_TOKEN_HOST),
                       .origin = header(stream, WSI_TOKEN_ORIGIN),
                       .content_length = header(stream, WSI_TOKEN_HTTP_CONTENT_LENGTH),
                       .chunked = !header(stream, WSI_TOKEN_HTTP_TRANSFER_ENCODING).empty(),
                       .websocket = folded(header(stream, WSI_TOKEN_UPGRADE)) == "websocket"};
    char* path = nullptr;
    int length = 0;
    switch (lws_http_get_uri_and_method(stream, &path, &length)) {
        case LWSHUMETH_GET:
            request.method = Method::get;
            break;
        case LWSHUMETH_HEAD:
            request.method = Method::head;
            break;
        case LWSHUMETH_POST:
            request.method = Method::post;
            break;
        default:
            break;
    }
    request.path = std::string_view(path, length);
    return request;
}

}  // namespace

WebVerdict WebConnection::verdict(WebRequest request) const {
    if (!welcome_) {
        return WebRefusal{
            HttpStatus::service_unavailable,
            fmt::format("there are already {} web connections, which is the limit", limits::web_connections)};
    }
    request.remote = peer_.host.has_value();
    request.stranger = peer_.stranger;
    return judge(request, site_.files);
}

bool WebConnection::on_request() {
    if (state_ != State::idle) {
        return false;
    }
    const WebRequest request = request_of(stream_);
    body_to_come_ = request.chunked || !request.content_length.empty();
    head_only_ = request.method == WebRequest::Method::head;
    const auto outcome = verdict(request);
    if (const auto* const refusal = std::get_if<WebRefusal>(&outcome)) {
        refuse(*refusal);
    } else if (const auto* const file = std::get_if<WebFile>(&outcome)) {
        await_answer();
        send_page(HttpStatus::ok, file->content_type, file->bytes);
    } else if (const auto* const page = std::get_if<WebPage>(&outcome)) {
        await_answer();
        site_.handlers.on_page(*page, bearer_token(header(stream_, WSI_TOKEN_HTTP_AUTHORIZATION)), peer_);
    } else {
        state_ = State::reading;
        set_deadline(limits::web_body_time);
        if (folded(header(stream_, WSI_TOKEN_HTTP_EXPECT)) == "100-continue") {
            queue("HTTP/1.1 100 Continue\r\n\r\n", "");
        }
    }
    return true;
}

void WebConnection::await_answer() {
    state_ = State::waiting;
    body_to_come_ = false;
    peer_.id = ++site_.last_peer;
    set_deadline(limits::web_answer_time);
}

void WebConnection::on_body(std::string_view bytes) {
    if (state_ == State::reading) {
        received_ += bytes;
    }
}

bool WebConnection::on_body_end() {
    // When a request is pipelined behind a POST, libwebsockets ends the same body again, for ever.
    if (!std::exchange(body_to_come_, false)) {
        return false;
    }
    if (state_ == State::reading) {
        await_answer();
        site_.handlers.on_message(std::exchange(received_, {}), peer_);
    }
    return state_ != State::last_answer || !unsent_.empty();
}

bool WebConnection::on_upgrade() {
    const auto outcome = verdict(request_of(stream_));
    if (const auto* const refusal = std::get_if<WebRefusal>(&outcome)) {
        refuse(*refusal);
        write_next();
        return false;
    }
    peer_.id = ++site_.last_peer;
    peer_.websocket = true;
    return std::exchange(state_, State::websocket) == State::idle;
}

void WebConnection::on_fragment(std::string_view bytes) {
    if (state_ != State::websocket) {
        return;
    }
    const std::size_t most = peer_.stranger ? limits::stranger_message_bytes : limits::message_bytes;
    if (lws_remaining_packet_payload(stream_) > most || received_.size() + bytes.size() > most) {
        const std::string reason = peer_.stranger ? std::string(stranger_refusal)
                                                  : fmt::format("it is over the limit of {} bytes", most);
        site_.handlers.on_fault(reason, peer_);
        queue("", site_.handlers.refusal(reason));
        state_ = State::closing;
        set_deadline(limits::web_body_time);
        return;
    }
    received_ += bytes;
    if (lws_is_final_fragment(stream_) != 0) {
        lws_rx_flow_control(stream_, 0);
        site_.handlers.on_message(std::exchange(received_, {}), peer_);
    }
}

void WebConnection::resume() {
    if (!peer_.stranger) {
        // This is outside any of its callbacks.
        lws_rx_flow_control(stream_, LWS_RXFLOW_REASON_APPLIES_ENABLE | LWS_RXFLOW_REASON_USER_BOOL |
                                         LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
    }
}

void WebConnection::send(std::string_view json, HttpStatus status) {
    if (state_ == State::waiting) {
        state_ = State::answering;
        queue(response_head(status, json_type, json.size() + 1, ""), std::string(json) + '\n');
    } else if (state_ == State::websocket && unsent_bytes_ <= limits::unsent_bytes) {
        queue("", json);
    } else if (state_ == State::websocket) {
        state_ = State::closing;
        site_.handlers.on_fault(fmt::format("its WebSocket has left over {} MiB of answers unread",
                                            limits::unsent_bytes / limits::mebibyte),
                                peer_);
        lws_set_timeout(stream_, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    }
}

void WebConnection::send_page(HttpStatus status, std::string_view content_type, std::string_view text) {
    if (state_ != State::waiting) {
        return;
    }
    // libwebsockets 4.1 uses freed memory on a POST that is pipelined behind a request with no body.
    state_ = State::last_answer;
    queue(
        response_head(status, content_type, text.size(),
                      fmt::format("{}Connection: close\r\n",
                                  status == HttpStatus::unauthorized ? "WWW-Authenticate: Bearer\r\n" : "")),
        head_only_ ? "" : text);
}

/// The connection then ends, so that a body which was not read can never be taken for a request.
void WebConnection::refuse(const WebRefusal& refusal) {
    state_ = State::last_answer;
    const std::string body = site_.handlers.refusal(refusal.reason) + '\n';
    queue(response_head(refusal.status, json_type, body.size(),
                        fmt::format("{}Connection: close\r\n", refusal.headers)),
          body);
    set_deadline(limits::web_header_time);
}

void WebConnection::queue(std::string_view head, std::string_view body) {
    unsent_bytes_ += unsent_.emplace_back(LWS_PRE, '\0').append(head).append(body).size();
    lws_callback_on_writable(stream_);
}

/// libwebsockets keeps what the socket does not take, and calls nothing writable until that has gone.
bool WebConnection::write_next() {
    std::string bytes = std::move(unsent_.front());
    unsent_.pop_front();
    unsent_bytes_ -= bytes.size();
    return lws_write(stream_, reinterpret_cast<unsigned char*>(bytes.data()) + LWS_PRE,
                     bytes.size() - LWS_PRE, peer_.websocket ? LWS_WRITE_TEXT : LWS_WRITE_HTTP) >= 0;
}

bool WebConnection::on_writable() {
    if (!unsent_.empty() && !write_next()) {
        return false;
    }
    if (!unsent_.empty() || lws_partial_buffered(stream_) != 0) {
        lws_callback_on_writable(stream_);
        return true;
    }
    switch (state_) {
        case State::answering:
            state_ = State::idle;
            return lws_http_transaction_completed(stream_) == 0;
        // Closing on a body that is still coming would reset the connection, and lose the refusal.
        case State::last_answer:
            return body_to_come_;
        case State::closing:
            lws_close_reason(stream_, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, nullptr, 0);
            return false;
        default:
            return true;
    }
}

void WebConnection::set_deadline(std::chrono::microseconds from_now) {
    lws_set_timer_usecs(stream_, from_now.count());
}

/// A deadline that was met is not cancelled, and passes unnoticed.
bool WebConnection::on_deadline() {
    if (state_ == State::reading) {
        refuse({HttpStatus::request_timeout,
                fmt::format("its body did not come within {} s", limits::web_body_time.count())});
    } else if (state_ == State::waiting) {
        refuse({HttpStatus::service_unavailable,
                fmt::format("the daemon has not answered within {} s", limits::web_answer_time.count())});
    } else if (state_ != State::idle && state_ != State::websocket) {
        return false;
    }
    return true;
}

void WebConnection::on_close() const {
    if (peer_.websocket) {
        site_.handlers.on_close(peer_);
    }
}

}  // namespace roomtone
