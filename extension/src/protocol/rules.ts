// Generated from shared-protocol. To change it, edit the Java there and run scripts/generate.
export const SOCKET_PATH = "/extension";
export const HANDOFF_LINK_PATH = "/h/";
export const CONSENT_LINK_PATH = "/allow/";
export const PAIRING_LINK_PATH = "/pair/";
export const PRACTICE_PATH = "/practice";
export const DEVICE_PATH = "/device";
export const HANDOFF_PIPE_PATH = "/device/socket/h/";
export const BROWSER_PIPE_PATH = "/device/socket/b/";
export const EXTENSION_PIPE_PATH = "/extension/device/";
export const MANAGED_START_FILE = "managed/start.json";
export const MANAGED_INVITATIONS_FOLDER = "managed/invitations/";
export const PAIRING_CODE_PREFIX = "bp_";
export const HANDOFF_ID_PREFIX = "h_";
export const CONSOLE_SESSION_PREFIX = "bc_";
export const MASK = "••••";
export const PARAMETER_NAME_PATTERN = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]{0,63}";
export const IRREVERSIBLE_PHRASE_PATTERN = "(?:pay|buy|purchase|donate|transfer|(?:order|book) now|send|publish|confirm|approve|merge|(?:place|complete|submit|cancel) (?:\\w+ ){0,2}(?:order|purchase|payment|booking|subscription)|delete|remove|destroy|erase|revoke|deactivate|(?:un)?subscribe)";

export const COMMAND_KINDS = {
  navigate: "input",
  snapshot: "read",
  read: "read",
  click: "input",
  fill: "input",
  press_key: "input",
  repeat_key: "input",
  type_text: "input",
  hover: "view_input",
  scroll: "view_input",
  drag: "input",
  drag_pointer: "input",
  wait_for: "read",
  wait_for_element: "read",
  handle_dialog: "input",
  screenshot: "read",
  upload: "input",
  upload_files: "input",
  download: "other",
  save: "other",
  extract: "input",
  read_logs: "other",
  read_journal: "other",
  mark_saved: "other",
  read_journals: "other",
  take_step: "recipe_step",
  review: "other",
  act: "input",
  ask_consent: "other",
  open: "other",
  list_pages: "other",
  close: "other",
  prepare: "other",
  offer: "other",
  resume: "other",
  withdraw: "other",
} as const;
