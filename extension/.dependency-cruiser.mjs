// What each folder of src/ may import. `npm run check` enforces it, for imports of types too.

const WORLDS = {
  protocol: [],
  common: ['protocol'],
  page: ['protocol', 'common'],
  ui: ['protocol', 'common'],
  pdf: ['protocol'],
  phone: ['protocol', 'common'],
  // Of page/, the worker imports only the functions that it sends to a page as text.
  worker: ['protocol', 'common', 'page/main-world', 'page/serialized'],
};

/** Each imports only folders that are listed above it. `main.ts` may import any. */
const WORKER_FOLDERS = {
  policy: [],
  state: ['policy'],
  relay: ['state'],
  driver: ['state'],
  secrets: ['state', 'driver'],
  windows: ['policy', 'state', 'driver'],
  managed: ['policy', 'state', 'relay', 'windows'],
  documents: ['state', 'driver'],
  reading: ['state', 'driver', 'documents'],
  actions: ['state', 'driver', 'secrets', 'windows', 'documents', 'reading'],
  recipes: ['policy', 'state', 'relay', 'driver', 'windows', 'documents', 'reading', 'actions'],
  teaching: ['state', 'relay', 'driver', 'windows', 'recipes'],
  handoff: ['policy', 'state', 'relay', 'driver', 'secrets', 'windows', 'recipes'],
  devices: ['policy', 'state', 'driver', 'windows', 'managed', 'handoff'],
  commands: [
    'policy',
    'state',
    'relay',
    'driver',
    'secrets',
    'windows',
    'managed',
    'documents',
    'reading',
    'actions',
    'recipes',
    'teaching',
    'handoff',
    'devices',
  ],
  screens: ['policy', 'state', 'relay', 'windows', 'teaching', 'handoff', 'devices', 'commands'],
};

const TESTS = '\\.(test|fixture)\\.ts$';
const inside = (parent, folders) => `^${parent}(${folders.join('|')})/`;

const layers = (parent, table) => [
  ...Object.entries(table).map(([folder, allowed]) => ({
    name: `imports-of-${folder}`,
    from: { path: inside(parent, [folder]), pathNot: TESTS },
    to: { path: `^${parent}`, pathNot: inside(parent, [folder, ...allowed]) },
  })),
  {
    name: 'undeclared-folder',
    from: {},
    to: { path: `^${parent}`, pathNot: inside(parent, Object.keys(table)) },
  },
];

export default {
  forbidden: [
    ...layers('src/', WORLDS),
    ...layers('src/worker/', WORKER_FOLDERS),
    { name: 'no-cycle', from: {}, to: { circular: true } },
    {
      name: 'cdp-only-in-driver',
      from: { pathNot: '^src/worker/driver/' },
      to: { path: '^src/worker/driver/cdp\\.ts$|devtools-protocol' },
    },
    { name: 'no-test-code-in-product', from: { pathNot: TESTS }, to: { path: TESTS } },
    // Otherwise an import that this tool cannot follow would escape the rules above.
    { name: 'unresolved', from: {}, to: { path: '^\\.', couldNotResolve: true } },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    // TypeScript 7 has no API for this, so package.json installs version 6 as `typescript`. `tsc` is version 7.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { extensions: ['.ts', '.tsx', '.js'] },
  },
};
