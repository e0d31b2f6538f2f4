#include "io/net/datagram_gate.h"

#include <utility>

namespace roomtone {

void DatagramGate::receive(std::string_view datagram, Peer peer) {
    const bool has_place = sources_.size() < limits::datagram_senders || sources_.contains(peer.id);
    Source& source = has_place ? sources_[peer.id] : others_;
    if (std::exchange(source.waiting, std::nullopt)) {
        static const std::string reason =
            fmt::format("its sender is over the limit of {} messages a second, or of half the daemon's time",
                        limits::messages_a_second);
        handlers_.on_fault(reason, source.peer);
    }
    source.peer = peer;
    if (source.allowance.ready_at() <= now_()) {
        deliver(datagram, source);
    } else {
        source.waiting = datagram;
    }
}

void DatagramGate::tick() {
    for (auto& [id, source] : sources_) {
        deliver_waiting(source);
    }
    deliver_waiting(others_);
    // Its allowance has been whole for a while. A game is never silent for so long.
    const Clock::time_point long_ago = now_() - 3 * limits::burst;
    std::erase_if(sources_, [&](const auto& entry) { return entry.second.allowance.ready_at() < long_ago; });
}

void DatagramGate::deliver(std::string_view datagram, Source& source) {
    const Clock::time_point began = now_();
    handlers_.on_message(datagram, source.peer);
    source.allowance.spend(began, now_());
}

void DatagramGate::deliver_waiting(Source& source) {
    if (source.waiting && source.allowance.ready_at() <= now_()) {
        deliver(*std::exchange(source.waiting, std::nullopt), source);
    }
}

}  // namespace roomtone
