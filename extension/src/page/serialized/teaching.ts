// Chrome sends this function to a document as text, so it must be self-contained.

/** Stops the document's recorder, and returns its last report. */
export const stopRecorder = () => globalThis.batonRecorder?.stop();
