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

/** What the worker can do in a document in order to act on it. */
export const actingApi = {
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
  /** What the worker needs when no call is running, and so no document may be called. */
  var batonActing: { endWatch(channel: string): void; leave(): void; takeLinkName(): string } | undefined;
}

globalThis.batonActing ??= {
  endWatch,
  takeLinkName,
  leave() {
    endWatch();
    stopCatchingDownloads();
  },
};
