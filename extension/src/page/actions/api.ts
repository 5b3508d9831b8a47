import { describeElement } from '../reading/describe';
import { elementOf } from '../refs';
import { beginWatch, endWatch } from './action-watch';
import { aim, aimAtFrame, describeHit, whatIsAt } from './aim';
import { awaitsContent } from './blank-document';
import { looksUnfinished, quiet } from './dom-idle';
import { readMadeFile, stopCatchingDownloads, takeLinkName, takeOffers } from './downloads';
import { beginDrag, dropPoint, hasChanged, isInView, tookDrop } from './drag';
import { fillApi } from './fill/api';
import { findFocus, focus } from './focus';
import { checkPointer, expectPress, holdBackClick, judgePress, sawRelease, whyNoClick } from './press';
import { scroll, scrollPosition } from './scroll';
import { nextFrame } from './timing';
import { announcedInput, dropFile, expectChooserInput, fileInputOf, giveToInput, stageFile } from './upload';
import { pictureChange } from './visual-change';

/** The page calls that the worker uses to act on a document. */
export const actionsApi = {
  ...fillApi,
  aim,
  aimAtFrame,
  awaitsContent,
  beginWatch,
  checkPointer,
  descriptionOf: (ref: string) => describeElement(elementOf(ref)),
  describeHit,
  expectPress,
  findFocus,
  focus,
  holdBackClick,
  judgePress,
  looksUnfinished,
  nextFrame,
  pictureChange,
  quiet,
  readMadeFile,
  sawRelease,
  scroll,
  scrollPosition,
  takeOffers,
  whatIsAt,
  whyNoClick,
  windowWidth: () => innerWidth,
  ...{ beginDrag, dropPoint, hasChanged, isInView, tookDrop },
  ...{ announcedInput, dropFile, expectChooserInput, fileInputOf, giveToInput, stageFile },
};

declare global {
  /** Functions that the worker runs directly, outside a command, when it may not make ordinary page calls. */
  var batonActing: { endWatch(channel: string): void; stopAll(): void; takeLinkName(): string } | undefined;
}

globalThis.batonActing ??= {
  endWatch,
  takeLinkName,
  stopAll() {
    endWatch();
    stopCatchingDownloads();
  },
};
