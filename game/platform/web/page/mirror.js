// Keeps an HTML element over each control that `mirror.py` describes, and the canvas's text beside them.

const READ_AFTER = 300; // milliseconds at rest

export class Mirror {
  keys = []; // the shortcuts, which are kept from the browser
  #elements = new Map();
  #app;
  #painter;
  #send;
  #focused = null;
  #isUpdating = false;
  #timer = 0;

  constructor(app, painter, send) {
    [this.#app, this.#painter, this.#send] = [app, painter, send];
  }

  update(message) {
    const state = JSON.parse(message);
    this.keys = state.keys;
    this.#isUpdating = true;
    this.#arrange(state.controls);
    this.#moveFocus(state.focused);
    this.#isUpdating = false;

    const status = this.#app.querySelector("#status");
    status.setAttribute("aria-busy", state.isPlaying); // a run says more than can be read aloud
    if (status.textContent !== state.status) status.textContent = state.status;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#readCanvas(state), READ_AFTER);

    const { style } = Object.assign(document.documentElement, { lang: state.language });
    document.title = state.title;
    style.colorScheme = state.isDark ? "dark" : "light";
    for (const [name, color] of Object.entries(state.colors))
      style.setProperty(`--${name}`, `rgb(${color})`);
    document.querySelector("[name=theme-color]").content = `rgb(${state.colors.panel})`;
  }

  #arrange(controls) {
    const parent = this.#app.querySelector("#controls");
    const ids = new Set(controls.map((control) => control.id));
    for (const [id, element] of this.#elements) {
      if (!ids.has(id) && this.#elements.delete(id)) element.remove();
    }
    controls.forEach((control, at) => {
      const element = this.#elements.get(control.id) ?? this.#create(control);
      if (parent.children[at] !== element)
        parent.insertBefore(element, parent.children[at] ?? null);
      const [left, top, width, height] = control.box.map((part) => `${part}px`);
      Object.assign(element.style, { left, top, width, height });
      const attributes = {
        "aria-label": control.label,
        "aria-description": control.about,
        "aria-disabled": control.isDisabled,
        "aria-pressed": control.isChosen,
        "aria-haspopup": control.hasPopup,
      };
      for (const [name, value] of Object.entries(attributes)) {
        if (value) element.setAttribute(name, value);
        else element.removeAttribute(name);
      }
      // Only a change of Python's own may replace what is being typed.
      if ("value" in control && control.value !== element.dataset.value)
        element.value = element.dataset.value = control.value;
    });
  }

  #create({ id, role, isTarget }) {
    const element = document.createElement({ button: "button", group: "div" }[role] ?? "input");
    const report = (action, value) =>
      this.#isUpdating || this.#send(["control", action, id, value], true);
    if (role === "group") {
      element.setAttribute("role", role);
      element.tabIndex = 0;
    } else if (role === "button") {
      element.onclick = () => report("click");
    } else {
      Object.assign(element, {
        type: role === "slider" ? "range" : "text",
        spellcheck: false,
        autocomplete: "off",
        autocapitalize: "off",
      });
      element.oninput = () => report("input", (element.dataset.value = element.value));
    }
    element.classList.toggle("target", Boolean(isTarget));
    element.onfocus = () => report("focus");
    // Not for a move to another element, which reports itself, or to another window.
    element.onblur = (event) => event.relatedTarget || !document.hasFocus() || report("blur");
    this.#elements.set(id, element);
    return element;
  }

  #moveFocus(id) {
    if (id === this.#focused) return;
    const [before, element] = [this.#elements.get(this.#focused), this.#elements.get(id)];
    this.#focused = id;
    if (!element) {
      before?.blur();
    } else if (element !== document.activeElement) {
      element.focus({ preventScroll: true });
      if (element.type === "text") element.select();
    }
  }

  /** Gives a screen reader the text that is not on a control: a dialog's, a lesson's, a card's. */
  #readCanvas({ controls, popup }) {
    const density = this.#painter.canvas.width / this.#app.clientWidth;
    const inPixels = ([x, y, width, height]) =>
      [x, y, x + width, y + height].map((part) => part * density);
    const holds = ([left, top, right, bottom], x, y) =>
      left <= x && x < right && top <= y && y < bottom;
    const buttons = controls
      .filter((it) => it.role === "button" && !it.isTarget)
      .map((it) => inPixels(it.box));
    const texts = this.#painter
      .texts(popup && inPixels(popup))
      .filter(([, x, y]) => !buttons.some((box) => holds(box, x, y)));
    const words = this.#app.querySelector("#words");
    words.setAttribute("aria-live", popup ? "polite" : "off");
    const text = texts.map(([each]) => each.trim()).join(" ");
    if (words.textContent !== text) words.textContent = text;
  }
}
