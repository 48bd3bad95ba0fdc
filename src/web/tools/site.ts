/** Writes the site: `site.js PROGRAM.wasm OUT_FOLDER [DICTIONARY_FILE…]`, from `src/web`. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import type { Site } from "../engine/site";
import { catalogues } from "./catalogues";

const [wasm = "", out = "", ...lists] = process.argv.slice(2);

const SCRIPT_FOLDER = "../../scripts";
const ICON = readFileSync("page/icon.svg");

const read = (path: string): string => readFileSync(path, "utf8");
const hash = (contents: string | Uint8Array, encoding: "hex" | "base64"): string =>
  createHash("sha256").update(contents).digest(encoding);

/** Writes a file whose name changes with its contents, and gives its address. */
function asset(name: string, contents: string | Uint8Array): string {
  const path = `assets/${name.replace(".", `-${hash(contents, "hex").slice(0, 10)}.`)}`;
  writeFileSync(join(out, path), contents);
  return path;
}

/** The bundled files, by their paths in the site. */
function bundle(entry: string, options: BuildOptions = {}): [string, string][] {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    outdir: "/assets",
    bundle: true,
    minify: true,
    target: ["chrome110", "firefox115", "safari16.4"],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => [file.path.slice(1), file.text]);
}

const fileEnding = (files: [string, string][], ending: RegExp): [string, string] =>
  files.find(([path]) => ending.test(path)) ?? ["", ""];

/** `module` up to its first custom section. Those come last, and hold only notes for tools that are not used. */
function withoutNotes(module: Buffer<ArrayBuffer>): Buffer<ArrayBuffer> {
  let end = 8;
  while (module[end]) {
    // A section's kind is followed by its size, in groups of seven bits.
    const sizeEnd = module.findIndex((byte, at) => at > end && byte < 128) + 1;
    end = sizeEnd + module.subarray(end + 1, sizeEnd).reduceRight((size, byte) => size * 128 + (byte & 127), 0);
  }
  return module.subarray(0, end);
}

function scripts(): Record<string, string> {
  const paths = readdirSync(SCRIPT_FOLDER, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".rhai"),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, read(join(SCRIPT_FOLDER, path))]));
}

/** A package's licence file or, if it has none, its licence's name and the comment that heads its code. */
function notice(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return read(join(folder, file));
  const { author, license, main }: Record<string, string> = JSON.parse(read(join(folder, "package.json")));
  const [comment = ""] = /^\/\*!.*?\*\//s.exec(read(join(folder, main ?? "index.js"))) ?? [];
  return `${license} licence, by ${author}\n${comment}`;
}

/** The program's notices, and then those of the libraries in the page. */
function licences(): string {
  const packages: Record<string, { dev?: boolean }> = JSON.parse(read("package-lock.json")).packages;
  const notices = Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder]) => `${folder.replace("node_modules/", "")}\n\n${notice(folder)}`);
  return [read("../app/licences.txt"), ...notices].join("\n\n");
}

function html(policy: string, site: Site, head: string, script: string): string {
  // It may load nothing from anywhere else, and no text can become markup or code.
  const whole = `default-src 'none'; base-uri 'none'; form-action 'none'; ${policy}`;
  const parts: Record<string, string> = {
    policy: whole,
    head,
    site: JSON.stringify(site).replaceAll("<", "\\u003c"),
    script,
  };
  return read("page/index.html").replace(/%(\w+)%/g, (_, name) => parts[name] ?? "");
}

rmSync(out, { recursive: true, force: true });
mkdirSync(join(out, "assets"), { recursive: true });

const module = withoutNotes(readFileSync(wasm));
const foreign = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter((wanted) => wanted.module !== "page");
if (foreign.length > 0)
  throw new Error(`The program wants what the page cannot give: ${foreign.map(({ name }) => name).join(", ")}`);

const program = execFileSync("xz", ["--lzma2=preset=9e,dict=12MiB,lc=4,pb=0"], { input: module, maxBuffer: Infinity });
const downloads = lists.map((path) => [basename(path), gzipSync(readFileSync(path))] as const);
const [, worker] = fileEnding(bundle("engine/worker.ts"), /\.js$/);
// As a string, since esbuild would put an object where the first visit downloads it.
const define = { SCRIPTS: JSON.stringify(JSON.stringify(scripts())) };

const hosted: Site = {
  worker: asset("worker.js", worker),
  program: asset("program.bin", program),
  programBytes: program.length,
  downloads: Object.fromEntries(
    downloads.map(([name, bytes]) => [`/dictionaries/${name}`, asset(name.replace(/\.\w+$/, ".bin"), bytes)]),
  ),
  catalogues: Object.fromEntries(catalogues().map(([code, own]) => [code, asset(`${code}.json`, JSON.stringify(own))])),
  licences: asset("licences.txt", licences()),
  isSingleFile: false,
};
const files = bundle("page/main.tsx", { define, format: "esm", splitting: true, entryNames: "[name]-[hash]" });
for (const [path, contents] of files) writeFileSync(join(out, path), contents);
const icon = asset("icon.svg", ICON);
const manifest = {
  name: "wordsh",
  start_url: "../",
  scope: "../",
  display: "standalone",
  icons: [{ src: basename(icon), sizes: "any", type: "image/svg+xml" }],
};
const index = html(
  "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; worker-src 'self'; manifest-src 'self'",
  hosted,
  `<link rel="icon" href="${icon}"><link rel="manifest" href="${asset("manifest.json", JSON.stringify(manifest))}">` +
    `<link rel="stylesheet" href="${fileEnding(files, /\.css$/)[0]}">`,
  `<script type="module" src="${fileEnding(files, /main-\w+\.js$/)[0]}"></script>`,
);
writeFileSync(join(out, "index.html"), index);

// The editor and the QR encoder are kept once they have been asked for.
const needed = files.filter(([path]) => !/\/(editor|dist)-/.test(path));
const first = [hosted.worker, hosted.program, icon, ...needed.map(([path]) => path)];
const kept = { VERSION: JSON.stringify(hash(index, "hex").slice(0, 10)), FIRST_FILES: JSON.stringify(first) };
writeFileSync(join(out, "offline.js"), fileEnding(bundle("page/offline.ts", { define: kept }), /\.js$/)[1]);

const whole = bundle("page/main.tsx", { define });
const [[, style], [, bundled]] = [fileEnding(whole, /\.css$/), fileEnding(whole, /\.js$/)];
// Inside a script element, this would keep the element from ending.
const code = bundled.replaceAll("<!--", "\\x3c!--");
const inEnglish = Object.fromEntries(
  downloads
    .filter(([name]) => !name.endsWith(".packed"))
    .map(([name, bytes]) => [`/dictionaries/${name}`, `data:;base64,${bytes.toString("base64")}`]),
);
const single = html(
  `script-src 'sha256-${hash(code, "base64")}' 'wasm-unsafe-eval'; style-src 'sha256-${hash(style, "base64")}'; img-src blob: data:; connect-src data:; worker-src blob:`,
  {
    ...hosted,
    worker,
    program: program.toString("base64"),
    downloads: inEnglish,
    catalogues: {},
    licences: Buffer.from(licences()).toString("base64"),
    isSingleFile: true,
  },
  `<link rel="icon" href="data:image/svg+xml;base64,${ICON.toString("base64")}"><style>${style}</style>`,
  `<script>${code}</script>`,
);
writeFileSync(join(out, "wordsh.html"), single);
