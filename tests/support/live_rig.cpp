#include "support/live_rig.h"

#include <stdexcept>

#include "app/daemon/live_show.h"

namespace roomtone::test {

struct LiveRig::Parts {
    Parts(LiveRig& rig, std::vector<LoadedScene> scenes, const std::filesystem::path& folder)
        : warn([&rig](const std::string& warning) { rig.warnings.push_back(warning); }),
          show(std::move(scenes), {}, surroundings(rig, folder)) {}

    LiveShow::Surroundings surroundings(const LiveRig& rig, const std::filesystem::path& folder) {
        const auto right_of = [](std::string_view token, bool) {
            const Right short_of_tuning = token == game_token ? Right::world : Right::none;
            return token == tuning_token ? Right::tuning : short_of_tuning;
        };
        return {
            .control = {.stream =
                            [this](std::vector<StreamFeed> more) {
                                std::ranges::move(more, std::back_inserter(feeds));
                            },
                        .run_load = [this](const PlayLoader::Load& load,
                                           const auto& done) { jobs.emplace_back([=] { done(load()); }); },
                        .warn = warn,
                        .right_of = right_of},
            .tuning = {.run =
                           [this](std::function<void()> job, std::function<void()> done) {
                               jobs.push_back(std::move(job));
                               jobs.push_back(std::move(done));
                           },
                       .warn = warn,
                       .tweak_folder = folder / "tweaks"},
            .wall_clock =
                [&rig](Seconds time) {
                    return local_time(rig.started_at + static_cast<std::time_t>(time.count()));
                },
            .variables_folder = folder / "variables"};
    }

    void do_jobs() {
        for (; !jobs.empty(); jobs.pop_front()) {
            jobs.front()();
        }
    }

    void feed_streams() {
        std::erase_if(feeds, std::mem_fn(&StreamFeed::is_abandoned));
        for (StreamFeed& feed : feeds) {
            while (feed.has_room()) {
                if (const auto done = feed.top_up(warn); !done && !feed.hold_if_overwritten()) {
                    throw std::runtime_error(done.error());
                }
            }
        }
    }

    [[nodiscard]] Seconds now() const { return block_time * static_cast<double>(steps); }

    std::function<void(const std::string&)> warn;
    std::vector<StreamFeed> feeds;
    std::deque<std::function<void()>> jobs;
    LiveShow show;
    int steps = 0;
};

LiveRig::LiveRig(const Studio& studio) : LiveRig({{"scene", &studio}}) {}

LiveRig::LiveRig(std::initializer_list<std::pair<const char*, const Studio*>> named_scenes) {
    std::vector<LoadedScene> scenes;
    for (const auto& [name, studio] : named_scenes) {
        scenes.emplace_back(studio->load()).name = name;
    }
    parts_ = std::make_unique<Parts>(*this, std::move(scenes), named_scenes.begin()->second->path());
}

LiveRig::~LiveRig() = default;

void LiveRig::send_udp(std::string_view json, std::uint64_t socket, const std::string& host) {
    parts_->show.controller().receive(encode(json), {socket, Sender::Kind::datagram, host}, parts_->now());
}

void LiveRig::send_tcp(std::string_view json, std::uint64_t socket, const std::string& host, bool encrypted) {
    const auto keep = [this](const std::string& bytes) { answers.push_back(decode_answer(bytes)); };
    parts_->show.controller().receive(encode(json), {socket, Sender::Kind::connection, host, encrypted, keep},
                                      parts_->now());
    parts_->do_jobs();
}

void LiveRig::part_with(std::uint64_t socket) {
    parts_->show.part_with(socket);
}

Answer LiveRig::tune(std::string_view body) {
    constexpr std::uint64_t tuners_socket = 99;
    send_tcp(fmt::format(R"({{"id": 1, "token": "{}", {}}})", tuning_token, body), tuners_socket);
    return answers.back();
}

void LiveRig::set(std::string_view path, std::string_view value) {
    if (const Answer answer = tune(setting(path, value)); !answer.done) {
        throw std::runtime_error(answer.error);
    }
}

void LiveRig::cap_voices(std::size_t most) {
    parts_->show.cap_voices(most);
}

void LiveRig::run(double seconds, const std::function<void()>& each_frame) {
    Seconds next_frame = parts_->now();
    for (const Seconds end = parts_->now() + Seconds{seconds}; parts_->now() < end;) {
        if (each_frame && parts_->now() >= next_frame) {
            next_frame += Seconds{1.0 / 60};
            each_frame();
        }
        if (!disk_stalled) {
            parts_->feed_streams();
        }
        if (!device_stalled) {
            Block block;
            on_audio_thread([&] { parts_->show.render(block); });
            heard.append(block);
        }
        if (++parts_->steps % blocks_per_tick == 0) {
            parts_->show.tick(parts_->now());
            parts_->do_jobs();
        }
    }
}

void LiveRig::run_sending(double seconds, const std::string& json) {
    run(seconds, [&] { send_udp(json); });
}

Reading LiveRig::status() {
    return decode_answer(wire::encode_status(0, parts_->show.controller().status())).status;
}

}  // namespace roomtone::test
