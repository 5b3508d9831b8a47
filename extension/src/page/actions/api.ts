import { describeElement } from '../reading/describe';
import { elementOf } from '../refs';
import { beginWatch, endWatch, isSendingForm } from './action-watch';
import { aim, aimAtFrame, describeHit, elementAtPoint } from './aim';
import { awaitsContent } from './blank-document';
import { looksUnfinished, waitUntilIdle } from './dom-idle';
import { readGeneratedFile, stopCatchingDownloads, takeDownloads, takeLinkName } from './downloads';
import { beginDrag, dropPoint, hasDragEndChanged, isInView, wasDropAccepted } from './drag';
import { fillApi } from './fill/api';
import { findFocus, focus } from './focus';
import { postsToItself } from './forms';
import {
  aimAndExpectPress,
  checkPointer,
  checkPress,
  expectPress,
  sawRelease,
  suppressNextClick,
  whyNoClick,
} from './press';
import { scroll, scrollPosition } from './scroll';
import { nextFrame } from './timing';
import { announcedInput, dropFile, expectChooserInput, fileInputOf, setInputFiles, stageFile } from './upload';
import { visualChange } from './visual-change';

/** The page calls that the worker uses to act on a document. */
export const actionsApi = {
  ...fillApi,
  aim,
  aimAndExpectPress,
  aimAtFrame,
  awaitsContent,
  beginWatch,
  checkPointer,
  descriptionOf: (ref: string) => describeElement(elementOf(ref)),
  describeHit,
  expectPress,
  findFocus,
  focus,
  suppressNextClick,
  checkPress,
  isSendingForm,
  looksUnfinished,
  nextFrame,
  postsToItself,
  visualChange,
  waitUntilIdle,
  readGeneratedFile,
  sawRelease,
  scroll,
  scrollPosition,
  takeDownloads,
  elementAtPoint,
  whyNoClick,
  windowWidth: () => innerWidth,
  ...{ beginDrag, dropPoint, hasDragEndChanged, isInView, wasDropAccepted },
  ...{ announcedInput, dropFile, expectChooserInput, fileInputOf, setInputFiles, stageFile },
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
