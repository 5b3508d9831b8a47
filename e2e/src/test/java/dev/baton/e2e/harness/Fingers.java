package dev.baton.e2e.harness;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Touch input on the phone's screen. */
public record Fingers(Phone phone) {
  private static final int STEPS = 10;

  /** A place on the phone's screen, in CSS pixels. */
  public record Point(double x, double y) {
    public Point plus(double across, double down) {
      return new Point(x + across, y + down);
    }

    public double distanceTo(Point other) {
      return Math.hypot(x - other.x, y - other.y);
    }

    private Point towards(Point other, double share) {
      return plus((other.x - x) * share, (other.y - y) * share);
    }
  }

  public void tap(Point at) {
    touch("touchStart", List.of(at), now());
    touch("touchEnd", List.of(), now());
  }

  public void swipe(Point from, Point to) {
    move(List.of(from), List.of(to));
  }

  /** Spreads two fingers around a point, to {@code factor} times their first distance. */
  public void pinch(Point centre, double factor) {
    move(
        List.of(centre.plus(0, -20), centre.plus(0, 20)),
        List.of(centre.plus(0, -20 * factor), centre.plus(0, 20 * factor)));
  }

  /** The events all have one time, so that a slow machine does not make the finger rest first. */
  private void move(List<Point> from, List<Point> to) {
    var time = now();
    touch("touchStart", from, time);
    for (var step = 1; step <= STEPS; step++) {
      var share = (double) step / STEPS;
      touch(
          "touchMove",
          IntStream.range(0, from.size())
              .mapToObj(finger -> from.get(finger).towards(to.get(finger), share))
              .toList(),
          time);
    }
    touch("touchEnd", List.of(), now());
  }

  private static double now() {
    return System.currentTimeMillis() / 1000.0;
  }

  private void touch(String type, List<Point> points, double time) {
    var touchPoints =
        IntStream.range(0, points.size())
            .mapToObj(id -> Map.of("id", id, "x", points.get(id).x, "y", points.get(id).y))
            .toList();
    phone.send(
        "Input.dispatchTouchEvent",
        Map.of("type", type, "touchPoints", touchPoints, "timestamp", time));
  }
}
