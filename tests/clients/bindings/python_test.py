"""Tests the installed package. `Live` needs the PORT and WEB_PORT of a daemon that plays tunnel.toml."""

import math
import os
import socket
import tempfile
import threading
import time
import unittest
from importlib import metadata, resources
from pathlib import Path

import numpy as np
import roomtone
from every_call import make_every_call, messages_in
from roomtone import (
    Client,
    InvalidValueError,
    LimitError,
    Object,
    ObjectList,
    Prism,
    Ray,
    Sound,
    WebPort,
    Zone,
)


def xyz(x, y, z):
    return {"x": x, "y": y, "z": z}


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


class Scripts(unittest.TestCase):
    def setUp(self):
        self.script = Path(self.enterContext(tempfile.TemporaryDirectory())) / "script.jsonl"
        self.client = self.enterContext(Client(script_path=self.script, ray_budget=300))

    def written(self, body):
        self.client.close()
        return [message[body] for message in messages_in(self.script) if body in message]

    def test_the_package_is_typed_and_has_its_library_s_version(self):
        self.assertTrue((resources.files("roomtone") / "py.typed").is_file())
        self.assertEqual(metadata.version("roomtone"), roomtone.__version__)

    def test_each_value_reaches_its_field(self):
        make_every_call(self.client)
        (snapshot,) = self.written("snapshot")
        rays = [{"material": "stone", "hits": [1, 2, 3], "normals": [0, 0, -1]}]
        cast = {"rays": rays, "misses": [0, 0, 90]}
        car = {"id": "car", "position": xyz(1, 2, 3), "velocity": xyz(4, 5, 6), "loop": "engine"}
        bats = {"offsets": [1, 2, 3, 4, 5, 6], "counts": [7, 8], "ids": [9, 10], "origin": xyz(11, 12, 13)}
        pose = {"position": xyz(1, 2, 3), "forward": xyz(0, 1, 0), "up": xyz(0, 0, 1)}
        expected = cast | {
            "listener": pose | {"velocity": xyz(4, 5, 6)},
            "character": {"position": xyz(7, 8, 9)},
            "height": 10,
            "underwater": 0.25,
            "cover": 11,
            "paused": True,
            "teleport": True,
            "scene_fade": 3,
            "mixer": "quiet",
            "soundscape": "drips",
            "soundscape_positions": {"2": xyz(12, 13, 14)},
            "variables": {"雨🌧": 0.5},
            "layers": {"focus": 0.125},
            "levels": {"dialogue": 0.75},
            "volumes": {"ambience": 0.375},
            "populations": [{"kind": "bat", "state": "asleep"} | bats],
        }
        self.assertEqual({key: snapshot[key] for key in expected}, expected)
        self.assertEqual(snapshot["objects"][0], car | cast | {"gain_db": -7, "pitch": 2})
        self.assertNotIn("position", snapshot["objects"][1])

        honk, file = self.written("play")
        self.assertEqual((honk["event"], honk["object"]), ("honk", "car"))
        sound = {
            "file": "a.wav",
            "class": "npc",
            "channel": "CHAN_VOICE",
            "group": "dialogue",
            "sound_level": 80,
        }
        how = {"gain_db": -4, "pitch": 0.5, "falloff": [6, 7], "send": 0, "ignore_zones": True}
        self.assertEqual(file, sound | how | cast | {"position": xyz(1, 2, 3)})

        zones = {zone["id"]: zone for edit in self.written("zones") for zone in edit.get("put", [])}
        self.assertEqual(set(zones), {"ball", "crate", "yard"})
        self.assertEqual(zones["ball"]["sphere"], {"center": xyz(1, 2, 3), "radius": 4})
        self.assertEqual(
            (zones["ball"]["settings"], zones["ball"]["positions"]), ({"blend": 5}, {"1": xyz(6, 7, 8)})
        )
        self.assertEqual(zones["crate"]["box"], {"center": xyz(1, 2, 3), "size": xyz(4, 5, 6), "rotation": 7})
        self.assertEqual(zones["yard"]["prism"], {"points": [0, 0, 4, 0, 0, 3], "bottom": 0, "top": 5})

    def test_lists_and_numpy_arrays_move_objects_and_members(self):
        cars = ObjectList(Object(name, (0, 0, 0)) for name in "ab")
        columns = np.arange(1, 7).reshape(3, 2).T
        for points in (columns, columns.astype(">f4"), columns.tolist()):
            cars.move([(0, 0, 0)] * 2)
            cars.move(points, np.negative(points))
            self.client.set_objects(cars)
            self.client.set_population("bat", None, points)
            self.client.commit()
        ObjectList([]).move([])
        self.assertEqual(len(self.written("snapshot")), 3)
        for snapshot in self.written("snapshot"):
            self.assertEqual([car["position"] for car in snapshot["objects"]], [xyz(1, 3, 5), xyz(2, 4, 6)])
            self.assertEqual(snapshot["objects"][1]["velocity"], xyz(-2, -4, -6))
            self.assertEqual(snapshot["populations"][0]["offsets"], [1, 3, 5, 2, 4, 6])

    def test_numpy_counts_and_ids_are_sent_whole_or_refused(self):
        here = np.zeros((2, 3))
        self.client.set_population("bat", None, here, counts=np.array([0.5, 3]), ids=np.array([7, 2**32 - 1]))
        self.client.commit()
        (bats,) = self.written("snapshot")[0]["populations"]
        self.assertEqual((bats["counts"], bats["ids"]), ([0.5, 3], [7, 2**32 - 1]))
        for ids in ([-1, 0], [2**32, 0], [0.5, 1]):
            with self.assertRaises((OverflowError, TypeError)):
                self.client.set_population("bat", None, here, ids=np.array(ids))

    def test_directions_keep_to_the_budget(self):
        directions = self.client.next_rays(10) + self.client.next_rays()
        self.assertEqual((len(set(directions)), self.client.next_rays()), (300, []))
        for direction in directions:
            self.assertAlmostEqual(math.hypot(*direction), 1)

    def test_names_that_never_repeat_stay_right(self):
        for frame in range(70):
            self.client.set_objects(Object(f"{frame}-{i}", None) for i in range(1000))
        self.client.commit()
        self.assertEqual(
            [each["id"] for each in self.written("snapshot")[0]["objects"]], [f"69-{i}" for i in range(1000)]
        )

    def test_wrong_calls_raise_and_change_nothing(self):
        c, here = self.client, (0, 0, 1)
        c.set_objects([Object("kept", here)])
        for kind, words, call in [
            (InvalidValueError, "name is NULL", lambda: c.set_variable(None, 1)),
            (InvalidValueError, "position.y is NaN", lambda: c.set_listener((0, math.nan, 0))),
            (InvalidValueError, "3 numbers, not 2", lambda: c.set_listener((0, 0))),
            (InvalidValueError, "NUL", lambda: c.set_mixer("a\0b")),
            (InvalidValueError, "not UTF-8", lambda: c.set_mixer("\ud800")),
            (InvalidValueError, r"objects\[0\].id is NULL", lambda: c.set_objects([Object(None, here)])),
            (InvalidValueError, r"objects\[0\]", lambda: c.set_objects([Object("a", (1, 2), (3, 4, 5, 6))])),
            (
                InvalidValueError,
                "counts has 1 entries for 2",
                lambda: c.set_population("a", None, [here] * 2, counts=[1]),
            ),
            (InvalidValueError, r"offsets\[0\] has 2", lambda: c.set_population("a", None, np.zeros((3, 2)))),
            (InvalidValueError, r"points\[0\] has 3", lambda: c.put_zone(Zone("a", Prism([here] * 4)))),
            (InvalidValueError, "0 entries for 1", lambda: ObjectList([Object("a", here)]).move([])),
            (InvalidValueError, "index is 4294967296", lambda: c.set_soundscape_position(2**32, here)),
            (LimitError, "max_objects is 1024", lambda: c.set_objects([Object("a", here)] * 100_000)),
            (LimitError, "port is 70000", lambda: Client(port=70_000)),
            (LimitError, "token is longer", lambda: Client(token="x" * 1_000)),
            (TypeError, "roomtone_set_height", lambda: c.set_height(None)),
            (TypeError, "not int", lambda: c.set_variable(1234, 1)),
            (TypeError, r"rays\[1\]: a name is a str", lambda: c.add_rays([Ray(here, "a"), Ray(here, 1234)])),
            (TypeError, r"objects\[0\]", lambda: c.set_objects([None])),
            (TypeError, "NoneType", lambda: c.set_objects(None)),
            (TypeError, "not NoneType", lambda: c.put_zone(None)),
        ]:
            with self.subTest(words):
                self.assertRaisesRegex(kind, words, call)
        c.commit()
        self.assertEqual([each["id"] for each in self.written("snapshot")[0]["objects"]], ["kept"])
        for call in (c.commit, c.mix, c.warnings, c.next_rays, lambda: c.set_variable("rain", 1)):
            self.assertRaisesRegex(roomtone.ClosedError, "closed", call)


class Live(unittest.TestCase):
    def setUp(self):
        self.client = self.enterContext(Client("tool", port=int(os.environ["PORT"])))
        self.web = WebPort(int(os.environ["WEB_PORT"]))

    def answer_to(self, ask):
        """On a very busy machine a question can go unanswered, and is then asked again."""

        def attempt():
            question = ask()
            self.client.commit()
            (answer,) = eventually(self.client.answers)
            self.assertEqual(answer.id, question)
            return not isinstance(answer.error, roomtone.UnansweredError) and answer

        return eventually(attempt)

    def test_replies_are_read(self):
        c = self.client
        c.set_layer("focus", 0.5)
        c.set_variable("neige-é", 1)

        def room():
            c.add_rays(Ray(np.multiply(d, 5), "stone", np.negative(d)) for d in c.next_rays())
            c.commit()
            return (found := c.acoustics()) and found.reflections and found.decay > 0.5 and found

        acoustics = eventually(room)
        self.assertAlmostEqual(acoustics.efx["decay_time"], acoustics.decay, 3)
        self.assertAlmostEqual(acoustics.i3dl2["decay_time"], acoustics.decay, 3)
        self.assertAlmostEqual(math.hypot(*acoustics.reflections[0].direction), 1, 3)
        expected = roomtone.Mix("scene", "", "Default_Mix", "", {"météo": 0.5}, {"focus": 0.5})
        eventually(lambda: c.mix() == expected and c.link().connected)
        eventually(lambda: "var.neige-é" in [warning.name for warning in c.warnings()])

        mix = self.answer_to(lambda: c.ask_group_of(Sound("snow.wav"))).sound_mix
        self.assertEqual((mix.gain, mix.level, mix.dsp, mix.groups), (0.5, 0.75, 0.25, ["météo"]))
        error = self.answer_to(lambda: c.ask_acoustics_of("nobody")).error
        self.assertIsInstance(error, roomtone.RefusedError)
        self.assertIn("nobody", str(error))

    def test_closing_under_another_thread_is_safe(self):
        closer = threading.Timer(0.05, self.client.close)
        closer.start()
        with self.assertRaises(roomtone.ClosedError):
            while True:
                self.client.commit()
                self.client.mix()
        closer.join()

    def test_a_client_that_is_dropped_stops_sending(self):
        def games():
            return [game["name"] for game in self.web.status()["games"]]

        dropped = Client("dropped", port=int(os.environ["PORT"]))
        dropped.commit()
        eventually(lambda: "dropped" in games())
        del dropped
        eventually(lambda: "dropped" not in games())

    def test_the_web_port_takes_any_message(self):
        self.assertEqual(
            self.web.send({"id": 7, "group_of": {"file": "snow.wav"}})["sound_mix"]["groups"], ["météo"]
        )
        self.assertEqual(self.web.status()["device"], "null")
        self.assertRaisesRegex(roomtone.RefusedError, "snapshop", self.web.send, {"snapshop": {}})
        self.assertRaises(InvalidValueError, self.web.send, {"snapshot": {"cover": math.nan}})

    def test_with_no_daemon_a_client_is_harmless_and_a_tool_is_told(self):
        with socket.socket() as tcp:
            tcp.bind(("127.0.0.1", 0))
            port = tcp.getsockname()[1]
            self.assertRaisesRegex(roomtone.UnansweredError, str(port), WebPort(port).status)
            with Client(port=port) as client:
                client.commit()
                self.assertEqual(
                    (client.mix(), client.acoustics(), client.link().connected), (None, None, False)
                )


if __name__ == "__main__":
    unittest.main()
