package dev.baton.e2e.harness;

import java.awt.image.BufferedImage;
import java.util.Optional;
import java.util.stream.IntStream;

/** The centre of the pixels of one colour in a screenshot. */
record ColourPatch(double x, double y) {
  /** JPEG changes colours a little. */
  private static final int TOLERANCE = 40;

  private static final int MIN_PIXELS = 30;

  static Optional<ColourPatch> in(BufferedImage image, int rgb) {
    var width = image.getWidth();
    var pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
    var matches = IntStream.range(0, pixels.length).filter(at -> isNear(pixels[at], rgb)).toArray();
    if (matches.length < MIN_PIXELS) {
      return Optional.empty();
    }
    return Optional.of(
        new ColourPatch(
            IntStream.of(matches).map(at -> at % width).average().orElseThrow(),
            IntStream.of(matches).map(at -> at / width).average().orElseThrow()));
  }

  private static boolean isNear(int pixel, int rgb) {
    for (var shift = 0; shift <= 16; shift += 8) {
      if (Math.abs(((pixel >> shift) & 0xff) - ((rgb >> shift) & 0xff)) > TOLERANCE) {
        return false;
      }
    }
    return true;
  }
}
