// Brings the user's files into Python's memory, by picker, drop or paste, and downloads what it saves.

import { write } from "./python.js";

// `pictures.py` has these folders too.
export const OPENED = "/files";
const DECODED = "/decoded";
const MOST_BYTES = 64 << 20; // Python refuses a file that has more
const MOST_PIXELS = 4096 * 4096; // and such a picture
const PICTURE = /^(\x89PNG|GIF8|\xff\xd8\xff|BM)/;
const ONLY_NAMED_BY_ANOTHER = /\.(map|tsx|tsj|tx|png|pgm|bmp|gif|jpe?g)$/i;

export function namesIn(python, folder) {
  python.FS.mkdirTree(folder);
  return python.FS.readdir(folder).filter((name) => name !== "." && name !== "..");
}

/** Returns the width and the height, and then the pixels unless they are too many. */
async function decoded(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await new Promise((resolve, reject) =>
      Object.assign(image, { onload: resolve, onerror: reject }),
    );
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const { naturalWidth: width, naturalHeight: height } = image;
  const bytes = new Uint8Array(8 + (width * height <= MOST_PIXELS ? 4 * width * height : 0));
  new Uint32Array(bytes.buffer).set([width, height]);
  if (bytes.length > 8) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.drawImage(await createImageBitmap(file, { colorSpaceConversion: "none" }), 0, 0);
    bytes.set(context.getImageData(0, 0, width, height).data, 8);
    canvas.width = 0;
  }
  return bytes;
}

/** Returns the path of the file to open. The others are beside it, as a level's tileset is. */
async function bringIn(python, files) {
  for (const folder of [OPENED, DECODED]) {
    // Code stays, since other code may import it.
    for (const name of namesIn(python, folder))
      if (!name.endsWith(".py")) python.FS.unlink(`${folder}/${name}`);
  }
  for (const file of files) {
    const path = `${OPENED}/${file.name}`;
    const bytes = await file
      .slice(0, MOST_BYTES + 1)
      .arrayBuffer()
      .then(
        (buffer) => new Uint8Array(buffer),
        () => null,
      );
    if (!bytes) continue; // such as a folder; Python says that it can't be read
    write(python, path, bytes);
    if (bytes.length <= MOST_BYTES && PICTURE.test(String.fromCharCode(...bytes.subarray(0, 4)))) {
      // Python says that a picture is damaged if it finds no pixels.
      await decoded(file).then(
        (pixels) => write(python, `${DECODED}/${file.name}`, pixels),
        () => {},
      );
    }
  }
  return `${OPENED}/${(files.find((file) => !ONLY_NAMED_BY_ANOTHER.test(file.name)) ?? files[0]).name}`;
}

export function listenForFiles(python, send) {
  const picker = document.getElementById("picker");
  picker.onchange = async () => {
    if (picker.files.length) send(["picked", await bringIn(python, [...picker.files])]);
    picker.value = "";
  };

  async function take(event, data) {
    if (!data.files.length && event.target.closest?.("textarea, [type=text]")) return;
    event.preventDefault();
    // A spreadsheet puts a picture of its cells on the clipboard too.
    const text = data.getData("text/plain");
    const isText = !data.files.length || (event.type === "paste" && text.includes("\n"));
    send(isText ? ["text", text] : ["file", await bringIn(python, [...data.files])]);
  }
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

export function download(python, path) {
  const href = URL.createObjectURL(
    new Blob([python.FS.readFile(path)], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
