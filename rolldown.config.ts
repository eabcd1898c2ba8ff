import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'rolldown';

const OUTPUT = 'dist/src';
const ENTRIES = {
  main: 'src/main.ts',
  'worker-main': 'src/runtime/worker-main.ts',
  watchdog: 'src/runtime/watchdog.ts',
};

/** These hold binaries or fonts, so they are installed beside the bundle. Every other package is bundled. */
const INSTALLED = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies);
/** Bundled packages use these if they are installed, and work without them. */
const OPTIONAL = ['bufferutil', 'canvas', 'utf-8-validate', 'zlib-sync'];

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

const finishBundle: Plugin = {
  name: 'finish-bundle',
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap(
      (id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? [],
    );
    const source = [...new Set(folders)].sort().map(licenceOf).join('\n\n---\n\n');
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENCES.txt', source });
  },
  writeBundle() {
    chmodSync(join(OUTPUT, 'main.js'), 0o755);
  },
};

export default defineConfig({
  input: ENTRIES,
  platform: 'node',
  external: [...INSTALLED, ...OPTIONAL],
  plugins: [finishBundle],
  output: {
    dir: OUTPUT,
    cleanDir: true,
    chunkFileNames: '[name].js',
    // Functions keep their names and lines, so that a stack trace can be read. Node parses ASCII faster, and in half the memory.
    minify: {
      compress: false,
      mangle: { toplevel: false, keepNames: true },
      codegen: { removeWhitespace: false, asciiOnly: true },
    },
    comments: false,
    codeSplitting: {
      // One file holds all that is needed at the start. Whatever is imported on first use stays in a file of its own.
      groups: [{ name: 'core', tags: ['$initial'], minShareCount: 2 }],
    },
  },
});
