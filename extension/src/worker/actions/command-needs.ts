import type { PageCommand } from '../../protocol/wire';

interface Needs {
  /** The tab must draw, also in the background. */
  readonly frames?: true;
  /** The command presses something, which could take the person's focus. */
  readonly cover?: true;
  /** The page must get input, which it does not while Chrome asks for a password. */
  readonly input?: true;
}

const PRESSES: Needs = { frames: true, cover: true, input: true };

/** What each command needs of its tab. */
export const COMMAND_NEEDS: Record<PageCommand['type'], Needs> = {
  snapshot: {},
  read: {},
  read_logs: {},
  download: { cover: true },
  screenshot: { frames: true },
  save: { frames: true },
  scroll: { frames: true },
  wait_for: { frames: true },
  wait_for_element: { frames: true },
  hover: { frames: true, input: true },
  navigate: { frames: true, cover: true },
  handle_dialog: { frames: true, cover: true },
  upload: { frames: true, cover: true },
  upload_files: { frames: true, cover: true },
  extract: { frames: true, cover: true },
  click: PRESSES,
  fill: PRESSES,
  type_text: PRESSES,
  press_key: PRESSES,
  repeat_key: PRESSES,
  drag: PRESSES,
  drag_pointer: PRESSES,
};
