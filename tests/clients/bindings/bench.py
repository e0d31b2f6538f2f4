"""bench.py PORT times frames of rays and objects, at three sizes. Making the game's own data is not timed."""

import statistics
import sys
import time

import numpy as np
from roomtone import Client, Object, ObjectList, Ray

FRAMES = 500


def report(label, count, set_things):
    rays = [Ray((1.0, 2.0, i + 1.0), "stone", (0.0, 0.0, 1.0)) for i in range(count * 64 // 1000)]
    times = []
    with Client("bench", port=int(sys.argv[1]), ray_budget=len(rays), max_objects=count) as client:
        for _ in range(FRAMES):
            start = time.thread_time()
            client.set_listener((1.0, 2.0, 3.0))
            client.next_rays()
            client.add_rays(rays)
            set_things(client)
            client.commit()
            times.append(1e6 * (time.thread_time() - start))
            time.sleep(0.008)
    centiles = statistics.quantiles(times, n=100)
    print(f"{count}, {label}: median {centiles[49]:.0f} µs, p99 {centiles[98]:.0f} µs")


def report_all(count):
    positions = np.random.default_rng(1).uniform(-100, 100, (count, 3))
    points = positions.tolist()
    objects = [Object(f"car-{i}", position) for i, position in enumerate(points)]
    packed = ObjectList(objects)
    report("a list of Object", count, lambda client: client.set_objects(objects))
    report("an ObjectList", count, lambda client: (packed.move(positions), client.set_objects(packed)))
    report("members in a list", count, lambda client: client.set_population("car", None, points))
    report("members in an array", count, lambda client: client.set_population("car", None, positions))


if __name__ == "__main__":
    for size in (100, 1000, 10_000):
        report_all(size)
