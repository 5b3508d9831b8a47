import { COMMAND_KINDS } from './rules';
import type { Command } from './wire';

/** Whether a command may change the page's site. */
export function isInput({ type }: Command): boolean {
  return COMMAND_KINDS[type] === 'input' || COMMAND_KINDS[type] === 'recipe_step';
}
