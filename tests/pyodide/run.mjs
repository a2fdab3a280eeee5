// Runs pytest on Pyodide: node run.mjs TOOLS [ARGUMENT...]. TOOLS has node_modules and site.

import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [tools, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(tools, "node_modules/pyodide/pyodide.mjs")));
const pyodide = await loadPyodide({ env: { HOME: "/home/pyodide", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.setStdout({ write: (bytes) => (process.stdout.write(Buffer.from(bytes)), bytes.length) });
pyodide.mountNodeFS("/project", resolve("."));
pyodide.mountNodeFS("/site", resolve(tools, "site"));
pyodide.FS.chdir("/project");
pyodide.pyimport("site").addsitedir("/site");
process.exitCode = Number(pyodide.pyimport("pytest").main(pyodide.toPy(options)));
