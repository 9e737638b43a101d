// Runs prepare.py under Pyodide, since only that Python can write its own bytecode.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, stage, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const env = {
  PYTHONPATH: "/stage/stepwell",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0",
  PYTHONNODEBUGRANGES: "1",
};
const python = await loadPyodide({ env });
python.mountNodeFS("/stage", stage);
try {
  python.pyimport("importlib").invalidate_caches();
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
