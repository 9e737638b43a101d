// Reads a part of a painter's canvas, and encodes it as a PNG or as the frames of a GIF.

import { GifWriter } from "./omggif.js";

export class Film {
  #painter;
  #box;
  #memory;
  #buffer;
  #writer;

  constructor(painter, box, memory) {
    [this.#painter, this.#box, this.#memory] = [painter, box, memory];
  }

  png() {
    const [, , width, height] = this.#box;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").putImageData(this.#image(), 0, 0);
    return canvas.toDataURL("image/png").split(",")[1];
  }

  read(address) {
    this.#memory().set(this.#image().data, address);
  }

  header(colorsInHex) {
    const [, , width, height] = this.#box;
    const palette = colorsInHex.match(/.{6}/g).map((color) => parseInt(color, 16));
    this.#buffer = new Uint8Array(2 * width * height + 4096);
    this.#writer = new GifWriter(this.#buffer, width, height, { palette, loop: 0 });
    return this.#written();
  }

  frame(address, x, y, width, height, milliseconds, transparent, disposal) {
    const indices = this.#memory().subarray(address, address + width * height);
    this.#writer.addFrame(x, y, width, height, indices, {
      delay: Math.round(milliseconds / 10),
      transparent,
      disposal,
    });
    return this.#written();
  }

  #image() {
    return this.#painter.context.getImageData(...this.#box);
  }

  #written() {
    const bytes = this.#buffer.slice(0, this.#writer.getOutputBufferPosition());
    this.#writer.setOutputBufferPosition(0);
    return bytes;
  }
}
