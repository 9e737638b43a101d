// Reports the pointer and the keys, as `input.py` reads them.

const NAMED_KEYS = {
  " ": "Space",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  Escape: "Esc",
  ...Object.fromEntries(
    "PageUp PageDown Home End Enter Backspace Delete F1 F5 F11".split(" ").map((key) => [key, key]),
  ),
};
const SIGNS = { "+": "+", "=": "+", "-": "-", "?": "?", "[": "[", "]": "]" };
const PASSED_FROM_A_FIELD = /^(Enter|Esc|Up|Down|(Ctrl\+)?Page(Up|Down)|F5|F11)$/;
const PIXELS_IN_A_NOTCH = 60;
const LONGEST_PAUSE = 400; // milliseconds, within one stroke of the trackpad

function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const control = (ctrlKey || metaKey) && !altKey ? "Ctrl+" : "";
  if (Object.hasOwn(SIGNS, key)) return control + SIGNS[key]; // whether or not this layout needs Shift or AltGr
  if (altKey) return null;
  if (/^\d$/.test(key)) return control + key;
  // Where a layout has no Latin letter or digit on a key, the key's place names it.
  const name =
    NAMED_KEYS[key] ??
    (/^[a-z]$/i.test(key) ? key.toUpperCase() : code?.match(/^(?:Key|Digit)(.)$/)?.[1]);
  return name ? control + (shiftKey ? "Shift+" : "") + name : null;
}

function listenForKeys(mirror, send) {
  const held = new Map();
  addEventListener("keydown", (event) => {
    const { target } = event;
    const chord = chordOf(event);
    // Tab, pasting and typing are the browser's own. 229 is a key that an input method takes.
    if (
      !chord ||
      chord === "Ctrl+V" ||
      event.isComposing ||
      event.keyCode === 229 ||
      document.querySelector("dialog").open
    )
      return;
    if (
      target.type === "text"
        ? !PASSED_FROM_A_FIELD.test(chord)
        : chord.startsWith("Ctrl+") && !mirror.keys.includes(chord)
    )
      return;
    if (chord === "Enter" && target.classList?.contains("target")) return;
    event.preventDefault();
    if (!held.has(event.code)) held.set(event.code, chord);
    send(["key", chord, event.repeat], !event.repeat);
  });
  addEventListener("keyup", (event) => {
    if (!held.has(event.code)) return;
    event.preventDefault(); // or Space would also press the element that has the focus
    send(["key up", held.get(event.code)]);
    held.delete(event.code);
  });
  addEventListener("blur", () => {
    held.clear();
    send(["signal", "FOCUS_LOST"]);
  });
  addEventListener("focus", () => send(["signal", "FOCUS_GAINED"]));
}

function listenForWheel(canvas, place, send) {
  let trackpadUntil = 0;
  const read = (event) => {
    event.preventDefault();
    // Asked first, since Firefox then gives a wheel's turn in lines.
    const isInLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    const { deltaX, deltaY, wheelDeltaY, timeStamp, ctrlKey, metaKey, shiftKey } = event;
    const isNotched =
      isInLines || (wheelDeltaY % 120 === 0 && Math.abs(deltaY) >= 40 && !deltaX) || shiftKey;
    if (!isNotched || timeStamp < trackpadUntil) trackpadUntil = timeStamp + LONGEST_PAUSE;
    send(["hover", ...place(event), event.buttons]);
    if (timeStamp >= trackpadUntil) {
      const notches = (delta) =>
        -Math.sign(delta) * Math.max(1, Math.round(Math.abs(delta) / (isInLines ? 3 : 120)));
      send(["scroll", notches(deltaX), notches(deltaY), !shiftKey]);
    } else if (ctrlKey || metaKey) {
      send(["pinch", ...place(event), Math.exp(-Math.max(-50, Math.min(deltaY, 50)) / 100)]);
    } else {
      send(["scroll", -deltaX / PIXELS_IN_A_NOTCH, -deltaY / PIXELS_IN_A_NOTCH, false]);
    }
  };
  canvas.addEventListener("wheel", read, { passive: false });
}

export function listenForInput(canvas, mirror, send) {
  const place = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const on = (name, byFinger, byMouse) =>
    canvas.addEventListener(name, (event) =>
      (event.pointerType === "touch" ? byFinger : byMouse)(event, ...place(event)),
    );
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    window.focus(); // in a frame of another page
  });
  on(
    "pointerdown",
    (event, x, y) => send(["finger down", x, y, event.pointerId]),
    (event, x, y) =>
      event.button <= 2 && send(["press", x, y, event.button, event.ctrlKey || event.metaKey]),
  );
  on(
    "pointermove",
    (event, x, y) => send(["finger move", x, y, event.pointerId]),
    (event, x, y) => send(["hover", x, y, event.buttons]),
  );
  on(
    "pointerup",
    (event, x, y) => send(["finger up", x, y, event.pointerId], true),
    (event, x, y) => event.button <= 2 && send(["release", x, y, event.button], true),
  );
  on(
    "pointerleave",
    () => {},
    () => send(["signal", "POINTER_LEFT"]),
  );
  canvas.addEventListener("pointercancel", () => send(["signal", "DRAG_CANCELLED"]));
  // Python decides what has the focus. A tap must not go on to a field that it has just opened.
  for (const name of ["mousedown", "touchend", "contextmenu"]) {
    canvas.addEventListener(name, (event) => event.cancelable && event.preventDefault());
  }
  listenForWheel(canvas, place, send);
  listenForKeys(mirror, send);
}
