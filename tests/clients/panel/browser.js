import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { Daemon } from "./daemon.js";

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** Runs `body` with the panel open on a daemon of its own. Any error in the page, or breach of its CSP, fails it. */
export function panelTest(name, { scene, device = LAPTOP }, body) {
    test(name, async () => {
        const daemon = new Daemon(scene);
        const browser = await chromium.launch({
            executablePath: process.env.CHROMIUM,
            args: ["--disable-gpu"],
        });
        try {
            await daemon.start();
            const page = await browser.newPage(device);
            const errors = [];
            page.setDefaultTimeout(60_000);
            page.on("pageerror", (error) => errors.push(error.stack));
            page.on("console", (message) => {
                // A killed daemon resets or refuses the socket, and the icon, which a new title fetches again.
                const cutOff =
                    daemon.wasKilled &&
                    /^WebSocket connection|net::ERR_.*icon\.svg/.test(
                        `${message.text()} ${message.location().url}`,
                    );
                if (message.type() === "error" && !cutOff) {
                    errors.push(`${message.text()} ${message.location().url}`);
                }
            });
            await page.goto(daemon.link);
            await page.locator("#state.waiting").waitFor();
            await body(page, daemon);
            assert.deepEqual(errors, []);
        } finally {
            await browser.close();
            await daemon.remove();
        }
    });
}

/** The RMS level, in dBFS, of the next fifth of a second that the daemon plays. */
export function outputDb(page) {
    return page.evaluate(async () => {
        const socket = new WebSocket(`ws://${location.host}/socket`);
        const token = sessionStorage.getItem("roomtone-token");
        socket.onopen = () => socket.send(JSON.stringify({ token, subscribe: { capture: true } }));
        const samples = [];
        await new Promise((resolve) => {
            socket.onmessage = ({ data }) => {
                const bytes = Uint8Array.from(atob(JSON.parse(data).audio?.floats ?? ""), (byte) =>
                    byte.charCodeAt(0),
                );
                if (samples.push(...new Float32Array(bytes.buffer)) >= 2 * 9600) {
                    resolve();
                }
            };
        });
        socket.close();
        return 10 * Math.log10(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    });
}

/** Drags from one place in an element, given in pixels from its top left corner. */
export async function drag(page, element, [x, y], [right, down]) {
    const box = await element.boundingBox();
    await page.mouse.move(box.x + x, box.y + y);
    await page.mouse.down();
    await page.mouse.move(box.x + x + right, box.y + y + down, { steps: 6 });
    await page.mouse.up();
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page, element) {
    await element.waitFor();
    for (
        let presses = 0;
        !(await element.evaluate((target) => target === document.activeElement));
        ++presses
    ) {
        assert.ok(presses < 200, `Tab never reaches ${element}`);
        await page.keyboard.press("Tab");
    }
}
