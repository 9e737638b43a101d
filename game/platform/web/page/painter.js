// Paints the frames that `encoder.py` writes, and only where one differs from the last.
// Text and shapes are drawn directly, since a phone allows few canvases.

import { SPRITES } from "./sprites.js";

const MOST_AREAS = 12;
const MERGING_SLACK = 20_000; // pixels, which take about as long to paint as one more area does
const [ATLAS_SIDE, ATLAS_CELL, FEWEST_USES_FOR_ATLAS] = [768, 96, 8];
const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, font) {
  ruler.font = font;
  return Math.ceil(ruler.measureText(text).width);
}

// A box is [left, top, right, bottom].
const fromPixels = ([x, y, width, height]) => [x, y, x + width, y + height];
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const common = (a, b) => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];
const union = (a, b) => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];
const area = (box) => (box[2] - box[0]) * (box[3] - box[1]);

/** One canvas that holds the small shapes that are drawn most, such as a crowd and its arrows. */
class Atlas {
  #context = Object.assign(document.createElement("canvas"), {
    width: ATLAS_SIDE,
    height: ATLAS_SIDE,
  }).getContext("2d");
  #places = new Map();
  #uses = new Map(); // in this frame

  /** Says whether it has drawn the sprite. */
  draw(context, sprite, x, y) {
    const [width, height] = sprite.size;
    if (
      sprite.text !== undefined ||
      sprite.release ||
      sprite.isAbsolute ||
      Math.max(width, height) > ATLAS_CELL - 2
    )
      return false;
    const place = this.#places.get(sprite);
    if (place)
      context.drawImage(
        this.#context.canvas,
        place[0],
        place[1],
        width + 2,
        height + 2,
        x - 1,
        y - 1,
        width + 2,
        height + 2,
      );
    else this.#uses.set(sprite, (this.#uses.get(sprite) ?? 0) + 1);
    return Boolean(place);
  }

  /** Between frames, since a change to it after a use makes the browser copy it. */
  update() {
    const across = ATLAS_SIDE / ATLAS_CELL;
    for (const [sprite, uses] of [...this.#uses]) {
      if (uses < FEWEST_USES_FOR_ATLAS) continue;
      if (this.#places.size === across ** 2) this.#places.clear();
      const [x, y] = [this.#places.size % across, Math.floor(this.#places.size / across)].map(
        (it) => it * ATLAS_CELL,
      );
      this.#context.clearRect(x, y, ATLAS_CELL, ATLAS_CELL);
      this.#context.save();
      sprite.draw(this.#context, x + 1, y + 1);
      this.#context.restore();
      this.#places.set(sprite, [x, y]);
    }
    this.#uses.clear();
  }
}

export class Painter {
  #parts = new Map(); // by number; a list is kept as its operations, with inner lists opened
  #last = null;
  #scratch = null;
  #atlas = new Atlas();

  constructor(canvas, memory, options = {}) {
    this.canvas = canvas;
    this.memory = memory;
    this.context = canvas.getContext("2d", options);
  }

  forget() {
    this.#last = null;
    this.#atlas = new Atlas();
  }

  paint(message, width, height) {
    const [added, stale, items, damage, released] = JSON.parse(message);
    for (const [number, kind, ...fields] of added) {
      const sprite = () => ({ number, size: fields[0], ...SPRITES[kind](this, ...fields) });
      this.#parts.set(number, kind === "DisplayList" ? this.operations(fields[0]) : sprite());
    }
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#last = null;
    }
    const frame = this.operations(items);
    const damaged = damage?.map(fromPixels);
    for (const [number, address] of stale) {
      const shown = frame.find((operation) => operation.sprite.number === number);
      this.part(number).update(address, shown && damage, shown?.x, shown?.y);
    }
    const whole = [0, 0, width, height];
    const areas =
      this.#last && damaged ? merged([...differences(this.#last, frame), ...damaged]) : [whole];
    for (const box of areas) {
      this.context.save();
      clip(this.context, box);
      this.draw(this.context, frame, box);
      this.context.restore();
    }
    this.#last = frame;
    this.#atlas.update();
    for (const number of released) {
      this.part(number).release?.();
      this.#parts.delete(number);
    }
  }

  part(number) {
    return this.#parts.get(number);
  }

  operations(items) {
    const operations = [];
    for (const item of items) {
      if (typeof item === "number") {
        for (const inner of this.part(item)) operations.push(inner);
        continue;
      }
      const [number, x, y, opacity, pixels] = item;
      const sprite = this.part(number);
      const reach = sprite.overhang ?? 0;
      const whole = [x - reach, y - reach, x + sprite.size[0] + reach, y + sprite.size[1] + reach];
      const box = common(whole, fromPixels(pixels));
      if (box[0] < box[2] && box[1] < box[3]) {
        operations.push({ sprite, x, y, opacity, box, isCut: area(box) < area(whole), key: null });
      }
    }
    return operations;
  }

  /** With no box `within`, the context may be turned, so the atlas is not used. */
  draw(context, operations, within) {
    for (const { sprite, x, y, opacity, box, isCut } of operations) {
      if (within && !overlap(box, within)) continue;
      if (isCut) {
        context.save();
        clip(context, box);
      }
      context.globalAlpha = opacity;
      if (!(within && this.#atlas.draw(context, sprite, x, y))) {
        if (opacity < 1 && sprite.isLayered) this.#drawFaded(context, sprite, x, y);
        else sprite.draw(context, x, y, within);
      }
      if (isCut) context.restore();
    }
  }

  /** Returns each text of the last frame with the pixel at its middle. A sheet hides what is under it. */
  texts(onlyTopSheet) {
    const frame = this.#last ?? [];
    const first = onlyTopSheet
      ? frame.findIndex(({ sprite, box }) => sprite.isShadow && overlap(box, onlyTopSheet))
      : 0;
    const runs = frame.slice(Math.max(0, first)).filter(({ sprite }) => sprite.text);
    return runs.map(({ sprite, box }) => [
      sprite.text,
      (box[0] + box[2]) / 2,
      (box[1] + box[3]) / 2,
    ]);
  }

  /** Its parts overlap, so it is drawn whole before it is faded. */
  #drawFaded(context, sprite, x, y) {
    const [width, height] = sprite.size;
    const scratch = this.#scratch ?? document.createElement("canvas").getContext("2d");
    this.#scratch = null; // a faded part within it takes another
    if (scratch.canvas.width < width) scratch.canvas.width = width;
    if (scratch.canvas.height < height) scratch.canvas.height = height;
    scratch.clearRect(0, 0, width, height);
    sprite.draw(scratch, 0, 0);
    scratch.globalAlpha = 1;
    context.drawImage(scratch.canvas, 0, 0, width, height, x, y, width, height);
    this.#scratch = scratch;
  }
}

function clip(context, [left, top, right, bottom]) {
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}

function keyOf(operation) {
  const { sprite, x, y, opacity, box, isCut } = operation;
  return (operation.key ??= `${sprite.number} ${x} ${y} ${opacity} ${isCut && box}`);
}

/** Returns the boxes of the operations that were added, removed or put in another order. */
function differences(last, frame) {
  const places = new Map();
  for (let at = last.length - 1; at >= 0; at--) places.set(keyOf(last[at]), at);
  const boxes = [];
  let next = 0;
  for (const operation of frame) {
    const key = keyOf(operation);
    const place = last[next]?.key === key ? next : (places.get(key) ?? -1);
    if (place < next) {
      boxes.push(operation.box);
      continue;
    }
    while (next < place) boxes.push(last[next++].box);
    next += 1;
  }
  while (next < last.length) boxes.push(last[next++].box);
  return boxes;
}

function merged(boxes) {
  const areas = [];
  for (const box of boxes.filter((each) => area(each) > 0)) {
    const waste = areas.map((other) => area(union(box, other)) - area(box) - area(other));
    const best = waste.indexOf(Math.min(...waste));
    if (best >= 0 && (waste[best] <= MERGING_SLACK || areas.length === MOST_AREAS))
      areas[best] = union(box, areas[best]);
    else areas.push(box);
  }
  return areas;
}
