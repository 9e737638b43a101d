// Starts Python from the packs that the build makes. The page and the recorder's worker both do.

const NOWHERE = "https://stepwell.invalid/";
const ROOT = "/stepwell";

/** Returns a pack's files by name. It has the length of an index, the index, and then the files. */
export function filesIn(buffer) {
  let at = 4 + new DataView(buffer).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  return new Map(
    index.map(([name, length]) => [name, new Uint8Array(buffer, (at += length) - length, length)]),
  );
}

export function install(python, files, wanted = () => true) {
  for (const [name, bytes] of files) {
    if (wanted(name)) write(python, `${ROOT}/${name}`, bytes);
  }
  python.pyimport("importlib").invalidate_caches();
}

export function write(python, path, bytes) {
  python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  python.FS.writeFile(path, bytes, { canOwn: true });
}

export async function importFrom(bytes) {
  const url = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

export async function startPython(runtime, options = {}) {
  const names = ["pyodide.mjs", "pyodide.asm.mjs"];
  const [{ loadPyodide }, core] = await Promise.all(
    names.map((name) => importFrom(runtime.get(name))),
  );
  // Pyodide can only fetch its two large files, and they are here already.
  const realFetch = globalThis.fetch;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url, ...rest) =>
    String(url).startsWith(NOWHERE)
      ? new Response(runtime.get(String(url).slice(NOWHERE.length)), { headers })
      : realFetch(url, ...rest);
  try {
    return await loadPyodide({
      indexURL: NOWHERE,
      createPyodideModule: core.default,
      lockFileContents: new TextDecoder().decode(runtime.get("pyodide-lock.json")),
      ...options,
      env: { PYTHONPATH: ROOT, PYTHONDONTWRITEBYTECODE: "1", ...options.env },
    });
  } finally {
    globalThis.fetch = realFetch;
  }
}
