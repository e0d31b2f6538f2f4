#pragma once

#include <deque>
#include <utility>

#include "io/device/card_feed.h"
#include "io/device/driver.h"
#include "support/recording.h"

namespace roomtone::test {

inline const Output quad_card{"card", "ALSA", 4, 48'000, true};

/// What a card gets of `frames` frames, in its own order and at its own rate.
inline Recording through_feed(const Routing& routing, int rate, std::size_t frames, BlockSource source,
                              std::size_t buffer_frames = 441) {
    CardFeed feed(routing, rate, std::move(source));
    Recording heard{Channels(routing.channels)};
    for (Samples buffer; heard.channels[0].size() < frames;) {
        buffer.assign(std::min(buffer_frames, frames - heard.channels[0].size()) * routing.channels, NAN);
        feed.fill(buffer);
        for (std::size_t i = 0; i < buffer.size(); ++i) {
            heard.channels[i % routing.channels].push_back(buffer[i]);
        }
    }
    return heard;
}

/// Plays those channels, and then silence.
inline BlockSource source_of(Channels channels) {
    return [channels = std::move(channels), done = std::size_t{0}](Block& block) mutable {
        for (std::size_t frame = 0; frame < block_frames; ++frame, ++done) {
            for (std::size_t i = 0; i < channels.size(); ++i) {
                block.speakers[i][frame] = done < channels[i].size() ? channels[i][done] : 0;
            }
        }
    };
}

/// A sound system in simulated time.
class MockDriver final : public Driver {
public:
    /// One opening of a card.
    struct Session {
        Order order;
        int rate = 0;
        Seconds began{};
        Recording fed{Channels(max_speakers)};

        [[nodiscard]] Recording heard() const {
            return through_feed(order.routing, rate, static_cast<std::size_t>((fed.seconds() - 0.1) * rate),
                                source_of(fed.channels));
        }
    };

    std::vector<Output> outputs;
    bool frozen = false;
    /// As JACK does.
    bool vouches_when_frozen = false;
    std::vector<std::string> left_out;
    /// As a card does, and a server on the network does not.
    bool gives_signs = true;
    std::string remark;
    bool grants_real_time = true;
    Seconds block_period = block_time;
    unsigned underruns = 0;

    std::vector<Session> sessions;
    int launches = 0;

    /// Whatever was playing fails.
    void replace_outputs(std::vector<Output> with) {
        outputs = std::move(with);
        if (launched_) {
            notices_ = {{now_, notice::Failed{notice::Text("it has gone")}}};
        }
    }

    [[nodiscard]] Seconds now() const override { return now_; }

    Result<> launch() override {
        ++launches;
        launched_ = true;
        const Seconds listed = now_ + Seconds{0.1};
        for (const Output& each : outputs) {
            notices_.emplace_back(
                listed, notice::Found{notice::Text(each.name), notice::Text(each.host_api), each.channels,
                                      each.rate, each.is_default, each.is_through_pulse});
        }
        notices_.emplace_back(listed, notice::Listed{});
        return {};
    }

    void dismiss() override {
        launched_ = false;
        notices_.clear();
    }

    std::optional<Notice> wait(Seconds until) override {
        if (frozen || notices_.empty() || notices_.front().first > std::max(now_, until)) {
            now_ = std::max(now_, until);
            if (frozen && vouches_when_frozen && launched_ && now_ > vouched_ + Seconds{0.1}) {
                vouched_ = now_;
                return notice::Connected{};
            }
            return std::nullopt;
        }
        const auto [when, notice] = notices_.front();
        notices_.pop_front();
        now_ = std::max(now_, when);
        return notice;
    }

    [[nodiscard]] std::vector<std::string> frozen_servers() const override { return left_out; }

    bool has_news() override {
        return gives_signs && std::exchange(known_outputs_, outputs.size()) != outputs.size();
    }

    void order(const Order& order) override {
        sessions.push_back({order, outputs.at(order.output).rate, now_});
        notices_.emplace_back(now_,
                              notice::Opened{sessions.back().rate, Seconds{0.02}, notice::Text(remark)});
        notices_.emplace_back(now_, notice::Hungry{});
    }

    void feed(const Block& block) override {
        sessions.back().fed.append(block);
        notices_.emplace_back(now_ + block_period, notice::Hungry{std::exchange(underruns, 0)});
    }

    bool ask_for_real_time() override { return grants_real_time; }

private:
    Seconds now_{1'000};
    Seconds vouched_{};
    std::size_t known_outputs_ = 0;
    bool launched_ = false;
    std::deque<std::pair<Seconds, Notice>> notices_;
};

}  // namespace roomtone::test
