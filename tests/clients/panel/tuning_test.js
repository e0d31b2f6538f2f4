import assert from "node:assert/strict";
import { drag, outputDb, panelTest, PHONE, tabTo } from "./browser.js";
import { until } from "./daemon.js";

const scene = `# A comment that a save must keep.
[group.air]
path = "tone"

[bed.hum]
file = "tone.au"
when = { "var.rain" = [[0, 1], [1, 0.5]] }  # and another
`;
// A sine that peaks at a quarter of full scale, shared by two speakers.
const FULL_DB = 20 * Math.log10(0.25 / 2);

const settlesAt = (page, decibels) => until(async () => Math.abs((await outputDb(page)) - decibels) < 0.15);
const faderOf = (page, path) => page.getByRole("slider", { name: `${path} fader`, disabled: false });

panelTest(
    "a fader changes the output by what it shows, and one undo takes back the drag",
    { scene },
    async (page, daemon) => {
        daemon.startGame("game");
        await settlesAt(page, FULL_DB);

        const fader = faderOf(page, "group.air");
        await drag(page, fader, [10, 50], [0, 45]);
        const shown = Number(await fader.getAttribute("aria-valuenow"));
        assert.ok(shown < -6 && shown > -30, `it shows ${shown}`);
        await settlesAt(page, FULL_DB + shown);

        await page.getByRole("button", { name: "Undo" }).click();
        await settlesAt(page, FULL_DB);
        await until(async () => (await fader.getAttribute("aria-valuenow")) === "0");
    },
);

panelTest("a curve's edit is heard, and saved as a change to one line", { scene }, async (page, daemon) => {
    daemon.startGame("game", { variables: { rain: 1 } });
    await settlesAt(page, FULL_DB - 6.02);

    // The plot runs from 0 to 1.2 both ways, inside its margins.
    const plot = page.getByRole("application", { name: "when by var.rain" });
    const { width, height } = await plot.boundingBox();
    await drag(page, plot, [38 + (width - 48) / 1.2, 9 + ((height - 28) * 0.7) / 1.2], [0, -24]);
    const result = await page.getByLabel("when by var.rain: the point's result").inputValue();
    assert.ok(result > 0.7 && result < 0.9, `the point is at ${result}`);
    await settlesAt(page, FULL_DB + 20 * Math.log10(result));

    await page.getByRole("button", { name: "Save 1" }).click();
    await until(() => daemon.scene !== scene);
    assert.equal(daemon.scene, scene.replace("[1, 0.5]", `[1, ${result}]`));
});

panelTest("the keyboard alone pins, edits, mixes, mutes and saves", { scene }, async (page, daemon) => {
    const press = async (...keys) => {
        for (const key of keys) {
            await page.keyboard.press(key);
        }
    };
    await tabTo(page, page.getByRole("application", { name: "Map", exact: true }));
    await press("ArrowUp");
    await settlesAt(page, FULL_DB);

    await tabTo(page, page.getByRole("textbox", { name: "var.rain", exact: true }));
    await press("1", "Enter");
    await settlesAt(page, FULL_DB - 6.02);

    await tabTo(page, page.getByRole("application", { name: "when by var.rain" }));
    await press("Space", "Shift+ArrowUp");
    await tabTo(page, faderOf(page, "group.air"));
    await press("PageDown", "Control+s");
    await until(() => daemon.scene.includes("0.501"));
    assert.match(daemon.scene, /\[\[0, 1\], \[1, 0\.6\]\]/);
    await settlesAt(page, FULL_DB + 20 * Math.log10(0.6) - 6);

    // From the mixer, the next view is the scene.
    await press("F6", "m");
    await page.locator(".why.silent .cause", { hasText: "muted" }).waitFor();
    await until(async () => (await outputDb(page)) < -100);
});

panelTest(
    "on a phone the mixer fits, and follows a finger",
    { scene: '[bed.hum]\nfile = "tone.au"\n', device: PHONE },
    async (page, daemon) => {
        daemon.startGame("game");
        const fader = faderOf(page, "bed.hum");
        const cap = await fader.locator(".thumb").boundingBox();
        assert.ok(cap.width >= 24 && cap.height >= 24);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

        const device = await page.context().newCDPSession(page);
        const touch = (type, ...downs) =>
            device.send("Input.dispatchTouchEvent", {
                type,
                touchPoints: downs.map((down) => ({ x: cap.x + 10, y: cap.y + 10 + down })),
            });
        await touch("touchStart", 0);
        await touch("touchMove", 50);
        await touch("touchMove", 100);
        await touch("touchEnd");
        const shown = await until(async () => {
            const value = Number(await fader.getAttribute("aria-valuenow"));
            return value < -8 && value;
        });
        await settlesAt(page, FULL_DB + shown);
    },
);

panelTest(
    "a refused value and a broken file are shown, and the sound goes on",
    { scene },
    async (page, daemon) => {
        daemon.startGame("game");
        const pitch = page.getByLabel("pitch: value");
        await pitch.fill("9");
        await pitch.press("Enter");
        await page.locator("#notice.error", { hasText: "pitch" }).waitFor();
        await until(async () => (await pitch.inputValue()) === "1");

        daemon.scene = `${scene}gian_db = 3\n`;
        await page.getByRole("alert").getByText("gian_db").waitFor();
        await page.getByRole("tabpanel", { name: "Problems" }).getByText("scene.toml:8").waitFor();
        await settlesAt(page, FULL_DB);
        daemon.scene = scene;
        await page.getByRole("alert").waitFor({ state: "hidden" });
    },
);

const routed = `[[branch]]
name = "half"
share = 0.5

[zone.hut]
sphere = { center = [0, 50, 0], radius = 5 }
interior_volume = 0.1

[bed.hum]
file = 'tone.au'
`;

panelTest(
    "a sound's branch, zone and file, and a zone's shape, are edited",
    { scene: routed },
    async (page, daemon) => {
        daemon.startGame("game");
        await page.getByRole("button", { name: "Inspect bed.hum" }).click();
        const branch = page.getByRole("combobox", { name: "branch", exact: true });
        await branch.selectOption({ label: "half" });
        await settlesAt(page, FULL_DB - 3.01);
        await branch.selectOption({ label: "default" });
        await page.getByRole("combobox", { name: "zone", exact: true }).selectOption({ label: "hut" });
        await settlesAt(page, FULL_DB - 20);

        const file = page.getByRole("textbox", { name: "file", exact: true });
        await file.fill("tune.au");
        await file.press("Enter");
        await page.locator("#notice.error", { hasText: "tune.au" }).waitFor();
        await until(async () => (await file.getAttribute("aria-invalid")) !== null);
        assert.equal(await file.inputValue(), "tune.au");
        await file.press("Escape");
        await until(async () => (await file.inputValue()) === "tone.au");

        await page.getByLabel("Filter the scene").fill("hut");
        await page.getByRole("treeitem", { name: "hut" }).click();
        const sphere = page.getByRole("textbox", { name: "sphere", exact: true });
        await sphere.fill("{ center = [0, 50 0], radius = 60 }");
        await sphere.press("Enter");
        await page.locator("#notice.error", { hasText: "it is not TOML" }).waitFor();
        await sphere.fill("{ center = [0, 50, 0], radius = 60 }");
        await sphere.press("Enter");
        await settlesAt(page, FULL_DB);
        assert.equal(await page.locator("#notice.error").count(), 0);
        assert.equal(await page.locator("#problem-count").textContent(), "");
        await page.keyboard.press("Control+s");
        await until(() => daemon.scene !== routed);
        assert.equal(daemon.scene, `${routed.replace("radius = 5", "radius = 60")}zone = "hut"\n`);
    },
);

const desk = `[group.speech]
ducks = true
priority = 60
[group.air]
path = "tone"
duck_to = 0.5
[mixer.Default_Mix]
[mixer.Quiet]
air = 0.5
[layer.hush]
air = 0.1
[bed.hum]
file = "tone.au"
`;

panelTest("strips show ducking, and follow a held mixer and layer", { scene: desk }, async (page, daemon) => {
    daemon.startGame("game", { levels: { speech: 1 } });
    const strip = page.getByRole("group", { name: "group.air", exact: true });
    await strip.getByTitle("Ducking").getByText("-6.0").waitFor();
    await settlesAt(page, FULL_DB - 6.02);

    await page.getByRole("combobox", { name: "Mixer" }).selectOption("Quiet");
    await until(async () => (await faderOf(page, "group.air").getAttribute("aria-valuenow")) === "-6");
    await page.getByRole("button", { name: "hush", exact: true }).click();
    await settlesAt(page, FULL_DB - 32.04);
    // The tone's own level is -15.05 dBFS.
    await strip
        .getByTitle("Its level, in dBFS. Its loudest sound has a gain of 0.025")
        .getByText("-47.1")
        .waitFor();

    await page.getByRole("button", { name: "Release all" }).click();
    await settlesAt(page, FULL_DB - 6.02);
    assert.equal((await daemon.status()).unsaved, 0);
});
