import { el, setAttributes } from "./dom.js";
import { onKeys } from "./gestures.js";
import { SILENT_DB } from "./numbers.js";

/**
 * Shows a live value, and holds still while the designer types. Enter or leaving commits; Escape does not.
 * @param {string} label @param {(text: string) => unknown} commit Gives false to refuse the text.
 */
export function createField(label, commit) {
    const element = el("input", { "aria-label": label, spellcheck: false, autocomplete: "off" });
    let shown = "";
    let typing = false;
    function restore() {
        typing = false;
        element.value = shown;
        setAttributes(element, { "aria-invalid": undefined });
    }
    function finish() {
        if (typing) {
            const refused = commit(element.value.trim()) === false;
            typing = refused;
            setAttributes(element, { "aria-invalid": refused || undefined });
        }
    }
    element.addEventListener("input", () => (typing = true));
    element.addEventListener("focus", () => element.select());
    element.addEventListener("blur", () => {
        finish();
        if (typing) {
            restore();
        }
    });
    onKeys(element, { Enter: finish, Escape: restore });
    return {
        element,
        /** Hands back text that the daemon refused, to be mended. @param {string} text */
        refuse(text) {
            if (document.activeElement === element && !typing) {
                typing = true;
                element.value = text;
                setAttributes(element, { "aria-invalid": true });
            }
        },
        /** @param {string} text */
        show(text) {
            shown = text;
            if (!typing && element.value !== text) {
                const selected =
                    element.selectionStart === 0 && element.selectionEnd === element.value.length;
                element.value = text;
                if (selected && document.activeElement === element) {
                    element.select();
                }
            }
        },
    };
}

/** @param {string} label @param {(value: number) => unknown} commit */
export function createNumberField(label, commit) {
    const field = createField(label, (text) => {
        const value = /^-(inf|∞)$/i.test(text)
            ? SILENT_DB
            : Number(text.replace(/\s*(dB|Hz|s)$/i, "").replace(",", ".") || NaN);
        return Number.isFinite(value) && commit(value);
    });
    field.element.className = "number";
    return field;
}
