// How each kind of sprite in `display_list.py` is drawn. The fields are those that `encoder.py` sends.

const css = (color) => `rgb(${color})`;
const packed = ([red, green, blue], alpha = 255) =>
  ((alpha << 24) | (blue << 16) | (green << 8) | red) >>> 0;
const FAR = 20_000; // off any canvas

function moved(draw) {
  return (context, x, y) => {
    context.save();
    context.translate(x, y);
    draw(context);
    context.restore();
  };
}

function stroke(context, path, width, color) {
  Object.assign(context, { strokeStyle: color, lineWidth: width });
  context.stroke(path);
}

function RoundedRect(_painter, [width, height], radius, color, border) {
  const style = css(color);
  const corner = Math.min(radius, width / 2, height / 2);
  const edge = Math.min(border, width / 2, height / 2) / 2;
  return {
    draw(context, x, y) {
      context.fillStyle = style;
      if (!(corner || border)) return context.fillRect(x, y, width, height);
      context.beginPath();
      context.roundRect(
        x + edge,
        y + edge,
        width - 2 * edge,
        height - 2 * edge,
        Math.max(0, corner - edge),
      );
      if (!border) return context.fill();
      context.strokeStyle = style;
      context.lineWidth = 2 * edge;
      context.stroke();
    },
  };
}

function Shadow(_painter, [width, height], radius, blur) {
  return {
    isShadow: true,
    draw(context, x, y) {
      context.save();
      context.beginPath();
      context.rect(x, y, width, height);
      context.clip();
      Object.assign(context, {
        fillStyle: "#000",
        shadowColor: "#0003",
        shadowBlur: 0.9 * blur,
        shadowOffsetX: FAR,
      });
      context.beginPath();
      context.roundRect(x + blur - FAR, y + blur, width - 2 * blur, height - 2 * blur, radius);
      context.fill();
      context.restore();
    },
  };
}

function Polyline(_painter, [across, down], points, width, color, dash) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  const isCut = points.some(([x, y]) => Math.min(x, y, across - x, down - y) < width / 2);
  return {
    draw: moved((context) => {
      if (isCut) {
        context.beginPath();
        context.rect(0, 0, across, down);
        context.clip();
      }
      context.lineCap = context.lineJoin = "round";
      context.setLineDash(dash ?? []);
      stroke(context, path, width, css(color));
    }),
  };
}

function Hairline(_painter, _size, coordinates, width, color) {
  const path = new Path2D();
  for (let at = 0; at < coordinates.length; at += 2)
    path.lineTo(coordinates[at], coordinates[at + 1]);
  const draw = moved((context) => {
    context.lineJoin = "bevel";
    stroke(context, path, Math.max(1, width), css(color));
  });
  return { isAbsolute: true, draw: (context) => draw(context, 0, 0) };
}

function TextRun(_painter, [, height], text, font, baseline, color) {
  const style = css(color);
  return {
    text,
    overhang: Math.ceil(height / 8),
    draw(context, x, y) {
      context.font = font;
      context.fillStyle = style;
      context.fillText(text, x, y + baseline);
    },
  };
}

function Icon(painter, size, glyph, color) {
  return { ...TextRun(painter, size, glyph, `${size[0]}px Lucide`, size[0], color), text: "" };
}

function Sketch(_painter, _size, [left, top], scale, marks) {
  const layers = [];
  for (const [kind, ...fields] of marks) {
    const color = css(fields.at(-1));
    const width = kind === "Segment" ? fields[2] : 0;
    const last = layers.at(-1);
    if (!(width && last?.width === width && last.color === color))
      layers.push({ path: new Path2D(), color, width });
    const { path } = layers.at(-1);
    if (kind === "Polygon") for (const point of fields[0]) path.lineTo(...point);
    else if (kind === "Ellipse")
      path.ellipse(...fields[0], fields[1], fields[2], 0, 0, 2 * Math.PI);
    else {
      path.moveTo(...fields[0]);
      path.lineTo(...fields[1]);
    }
  }
  return {
    isLayered: true,
    overhang: 1,
    draw: moved((context) => {
      context.transform(scale, 0, 0, scale, -left * scale, -top * scale);
      for (const { path, color, width } of layers) {
        context.fillStyle = color;
        if (width) stroke(context, path, width, color);
        else context.fill(path);
      }
    }),
  };
}

function Composite(painter, _size, items) {
  const operations = painter.operations(items);
  return {
    isLayered: true,
    draw(context, x, y, within) {
      const part = within?.map((edge, at) => edge - (at % 2 ? y : x));
      moved(() => painter.draw(context, operations, part))(context, x, y);
    },
  };
}

function Turned(painter, [width, height], number, degrees) {
  const composite = painter.part(number);
  return {
    isLayered: true,
    draw: moved((context) => {
      context.translate(width / 2, height / 2);
      context.rotate((-degrees * Math.PI) / 180);
      composite.draw(context, -composite.size[0] / 2, -composite.size[1] / 2);
    }),
  };
}

/** Returns a sprite that has a canvas of its own, and that canvas's context. */
function image([width, height], size, isSmooth) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const sprite = {
    draw(context, x, y) {
      context.imageSmoothingEnabled = isSmooth;
      context.imageSmoothingQuality = "high";
      context.drawImage(canvas, x, y, ...size);
    },
    // Safari frees a canvas's memory late, unless it is emptied.
    release: () => Object.assign(canvas, { width: 0, height: 0 }),
  };
  return [sprite, canvas.getContext("2d")];
}

function indexed(painter, size, [width, height], firstAddress, colors, isSmooth) {
  const [sprite, context] = image([width, height], size, isSmooth);
  const table = Uint32Array.from({ length: 256 }, (_, index) => colors[index] ?? 0);

  function convert(address, left, top, right, bottom) {
    if (left >= right || top >= bottom) return;
    const memory = painter.memory();
    const patch = new ImageData(right - left, bottom - top);
    const pixels = new Uint32Array(patch.data.buffer);
    for (let y = top, at = 0; y < bottom; y++) {
      for (let from = address + y * width + left, end = from + right - left; from < end; from++)
        pixels[at++] = table[memory[from]];
    }
    context.putImageData(patch, left, top);
  }

  /** `damage` is in the screen's pixels, where the sprite's corner is at x and y. */
  sprite.update = (address, damage, x, y) => {
    if (!damage || width !== size[0] || height !== size[1])
      return convert(address, 0, 0, width, height);
    for (const [left, top, across, down] of damage) {
      convert(
        address,
        Math.max(0, left - x),
        Math.max(0, top - y),
        Math.min(width, left + across - x),
        Math.min(height, top + down - y),
      );
    }
  };
  sprite.update(firstAddress);
  return sprite;
}

function Bitmap(painter, size, shape, address, palette, isSmooth) {
  return indexed(
    painter,
    size,
    shape,
    address,
    palette.map((color) => packed(color)),
    isSmooth,
  );
}

function Mask(painter, size, shape, address, color) {
  return indexed(
    painter,
    size,
    shape,
    address,
    Array.from({ length: 256 }, (_, alpha) => packed(color, alpha)),
    false,
  );
}

function FrameCopy(painter, size) {
  const [sprite, context] = image(size, size, false);
  context.drawImage(painter.canvas, 0, 0);
  return sprite;
}

export const SPRITES = {
  RoundedRect,
  Shadow,
  Polyline,
  Hairline,
  TextRun,
  Icon,
  Sketch,
  Composite,
  Turned,
  Bitmap,
  Mask,
  FrameCopy,
};
