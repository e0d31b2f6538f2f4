// What the library costs a game's frame, and how soon a restarted daemon has its scene back.
// With --growth it times frames of other kinds and sizes.
// With --allocations it only makes every call a few times, and fails if any allocates or locks.
#include <algorithm>
#include <csignal>
#include <ctime>
#include <thread>

#include <fmt/core.h>

#include "clients/c/rig/game.h"
#include "clients/c/rig/loopback.h"
#include "realtime/trap.h"

namespace roomtone::test {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

double microseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

/// What a game has worked out by the time that it talks to the library.
struct World {
    /// `scale` is 1 for a busy game.
    explicit World(double scale)
        : ray_count(static_cast<std::uint32_t>(64 * scale)),
          object_count(static_cast<std::uint32_t>(1'000 * scale)) {
        for (std::uint32_t i = 0; i < object_count; ++i) {
            names.at(i) = fmt::format("car{}", i);
            objects.at(i) = {.id = names.at(i).c_str(), .loop = "engine", .velocity = {0, 9, 0}};
            ids.at(i) = i;
        }
    }

    void advance(const Game& game) {
        pose.position.y += 0.02;
        for (std::uint32_t i = 0; i < object_count; ++i) {
            objects.at(i).position = {i * 0.1, pose.position.y, 0};
            offsets.at(3 * i) = static_cast<float>(i * 0.1 - pose.position.y);
        }
        roomtone_next_rays(game, ways.data(), ray_count);
        std::ranges::transform(ways, rays.begin(), [](const roomtone_vec3& way) {
            const char* const material = way.z < 0 ? "asphalt" : "brick";
            return roomtone_ray{way.z > 0.5 ? nullptr : material, {9 * way.x, 9 * way.y, 9 * way.z}, way};
        });
    }

    void submit(const Game& game, bool named) const {
        const roomtone_population cars{"car",   "idle",     offsets.data(),
                                       nullptr, ids.data(), named ? 0 : object_count};
        if (std::min({roomtone_set_listener(game, &pose),
                      roomtone_add_rays(game, nullptr, rays.data(), ray_count),
                      roomtone_set_population(game, &cars),
                      roomtone_set_objects(game, objects.data(), named ? object_count : 0),
                      roomtone_commit(game)}) < 0) {
            throw std::runtime_error(game.error());
        }
    }

    std::uint32_t ray_count;
    std::uint32_t object_count;
    roomtone_pose pose{.forward = {0, 1, 0}, .up = {0, 0, 1}};
    std::vector<roomtone_vec3> ways = decltype(ways)(ray_count);
    std::vector<roomtone_ray> rays = decltype(rays)(ray_count);
    std::vector<std::string> names = decltype(names)(object_count);
    std::vector<roomtone_object> objects = decltype(objects)(object_count);
    std::vector<float> offsets = decltype(offsets)(3 * object_count);
    std::vector<std::uint32_t> ids = decltype(ids)(object_count);
};

/// All that a frame of the benchmark leaves out, and some wrong calls.
void make_other_calls(const Game& game, const World& world, std::uint32_t frame) {
    const std::uint32_t ray_count = world.ray_count;
    const char* const name = world.names.at(frame).c_str();
    const std::array<double, 6> points{0, 0, 4, 0, 0, 3};
    const roomtone_named_value blend{"blend", 2};
    const roomtone_zone zone{.id = name,
                             .settings = &blend,
                             .points = points.data(),
                             .setting_count = 1,
                             .point_count = 3,
                             .shape = ROOMTONE_SHAPE_PRISM};
    const roomtone_one_shot shot{
        .event = "honk", .rays = world.rays.data(), .ray_count = ray_count, .falloff_far = 9};
    const roomtone_population birds{.kind = name, .offsets = world.offsets.data(), .count = frame};
    roomtone_set_variable(game, name, frame);
    roomtone_set_layer(game, name, NAN);
    roomtone_set_scene(game, nullptr, 99.5);
    roomtone_set_mixer(game, name);
    roomtone_set_population(game, &birds);
    roomtone_add_object_rays(game, name, world.rays.data(), ray_count);
    roomtone_put_zone(game, &zone);
    roomtone_remove_zone(game, world.names.at(frame / 2).c_str());
    roomtone_play(game, &shot);
    roomtone_ask_group_of(game, &shot.sound);
    roomtone_ask_acoustics_of(game, name, nullptr, world.rays.data(), ray_count);
    if (frame % 8 == 7) {
        roomtone_teleport(game);
        roomtone_clear_zones(game);
        roomtone_forget(game, ROOMTONE_VARIABLES | ROOMTONE_POPULATIONS, nullptr);
    }
    roomtone_acoustics acoustics;
    roomtone_mix mix;
    roomtone_warning warning;
    roomtone_answer answer;
    roomtone_get_acoustics(game, &acoustics);
    roomtone_get_mix(game, &mix);
    roomtone_next_warning(game, &warning);
    roomtone_next_answer(game, &answer);
}

/// Returns the allocations, frees and locks.
long measure(std::string_view daemon, std::uint16_t port, const Process* to_freeze, bool named, bool timed) {
    roomtone_options options = options_for(port);
    options.ray_budget = 64;
    auto game = std::make_unique<Game>(options);
    if (daemon != "absent" && !eventually([&] { return game->link().connected != 0; })) {
        throw std::runtime_error("the daemon did not answer");
    }
    if (to_freeze) {
        freeze(*to_freeze);
    }
    const auto world = std::make_unique<World>(1);
    std::vector<double> times(timed ? 600 : 40);
    const long before = calls_trapped();
    for (std::uint32_t frame = 0; frame < times.size(); ++frame) {
        std::this_thread::sleep_for(8ms);
        world->advance(*game);
        if (!timed) {
            make_other_calls(*game, *world, frame);
        }
        const Clock::time_point start = Clock::now();
        world->submit(*game, named);
        times[frame] = microseconds_since(start);
    }
    const long allocated = calls_trapped() - before;
    const Clock::time_point end = Clock::now();
    game.reset();
    const double destroy = microseconds_since(end);
    if (to_freeze) {
        to_freeze->signal(SIGCONT);
    }
    std::ranges::sort(times);
    fmt::print("{:8} {:14} median {:5.1f} µs   p99 {:5.1f} µs   {} allocations   destroy {:3.0f} ms\n",
               daemon, named ? "named objects" : "members", times[times.size() / 2],
               times[times.size() * 99 / 100], allocated, destroy / 1'000);
    return allocated;
}

double cpu_microseconds(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return 1e6 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e3;
}

/// Times one kind of frame, with a healthy daemon, at a tenth of the usual size, at that, and at ten times.
void measure_growth(std::string_view what, std::uint16_t port, const auto& submit) {
    const auto library_time = [] {
        return cpu_microseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_microseconds(CLOCK_THREAD_CPUTIME_ID);
    };
    fmt::print("{:14}", what);
    for (const double scale : {0.1, 1.0, 10.0}) {
        World world(scale);
        roomtone_options options = options_for(port);
        options.ray_budget = world.ray_count;
        options.max_objects = world.object_count;
        const Game game(options);
        std::vector<double> times(150);
        const double before = library_time();
        for (std::uint32_t frame = 0; frame < times.size(); ++frame) {
            std::this_thread::sleep_for(16ms);
            world.advance(game);
            const Clock::time_point start = Clock::now();
            submit(game, world, frame);
            times[frame] = microseconds_since(start);
        }
        std::ranges::sort(times);
        fmt::print("   x{}: {:6.1f} µs, its thread {:4.0f} µs", scale, times[times.size() / 2],
                   (library_time() - before) / static_cast<double>(times.size()));
    }
    fmt::print("\n");
}

/// Frames that make one call for each of a tenth of the world's names.
auto calls_of(auto call) {
    return [=](const Game& game, const World& world, std::uint32_t frame) {
        for (std::uint32_t i = 0; i < world.object_count / 10; ++i) {
            if (call(game, world, world.names[i].c_str(), frame + i) < 0) {
                throw std::runtime_error(game.error());
            }
        }
        roomtone_commit(game);
    };
}

void measure_growths(const Town& town, std::uint16_t port) {
    const Process daemon(serve_on(port, town.scene()));
    for (const bool named : {false, true}) {
        measure_growth(
            named ? "named objects" : "members", port,
            [&](const Game& game, const World& world, std::uint32_t) { world.submit(game, named); });
    }
    measure_growth("variables", port,
                   calls_of([](const Game& game, const World&, const char* name, std::uint32_t turn) {
                       return roomtone_set_variable(game, name, turn);
                   }));
    measure_growth("populations", port,
                   calls_of([](const Game& game, const World& world, const char* name, std::uint32_t turn) {
                       const roomtone_population some{
                           .kind = name, .offsets = world.offsets.data(), .count = 8 + turn % 5};
                       return roomtone_set_population(game, &some);
                   }));
    measure_growth(
        "moving zones", port,
        calls_of([](const Game& game, const World&, const char* name, std::uint32_t turn) {
            const roomtone_zone zone{
                .id = name, .shape = ROOMTONE_SHAPE_SPHERE, .center = {9.0 * turn, 0, 0}, .radius = 4};
            return roomtone_put_zone(game, &zone);
        }));
}

/// From starting the new process until the game hears of its zone and its room again.
void measure_restart(const Town& town, std::uint16_t port) {
    roomtone_options options = options_for(port);
    options.ray_budget = 512;
    const Game game(options);
    game.put_home();
    game.cast_room(4);
    roomtone_commit(game);
    const auto has_scene = [&] {
        roomtone_mix mix;
        roomtone_acoustics room;
        return roomtone_get_mix(game, &mix) == 1 && std::string_view(mix.zone) == "home" &&
               roomtone_get_acoustics(game, &room) == 1 && room.decay > 3;
    };
    std::vector<double> times;
    while (times.size() < 20 && eventually([&] { return !has_scene(); })) {
        const Clock::time_point start = Clock::now();
        const Process daemon(serve_on(port, town.scene()));
        times.push_back(eventually(has_scene) ? microseconds_since(start) / 1'000 : INFINITY);
    }
    std::ranges::sort(times);
    fmt::print("restart  median {:.0f} ms   worst of {} {:.0f} ms\n", times[times.size() / 2], times.size(),
               times.back());
}

int run_all(std::string_view option) {
    const bool timed = option != "--allocations";
    const unsigned at_first = calls_trapped();
    const Town town;
    if (calls_trapped() == at_first) {
        throw std::runtime_error("allocations are not being counted");
    }
    const LoopbackSocket port = reserve_port();
    if (option == "--growth") {
        measure_growths(town, port.port());
        return 0;
    }
    long allocated = 0;
    for (const bool named : {false, true}) {
        allocated += measure("absent", port.port(), nullptr, named, timed);
        const Process daemon(serve_on(port.port(), town.scene()));
        allocated += measure("healthy", port.port(), nullptr, named, timed);
        allocated += measure("frozen", port.port(), &daemon, named, timed);
    }
    if (timed) {
        measure_restart(town, port.port());
    }
    return allocated == 0 ? 0 : 1;
}

}  // namespace
}  // namespace roomtone::test

int main(int argc, char** argv) try {
    return roomtone::test::run_all(argc < 2 ? "" : argv[1]);
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
