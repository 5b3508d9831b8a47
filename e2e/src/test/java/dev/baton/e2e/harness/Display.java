package dev.baton.e2e.harness;

import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/**
 * One browser's X display. Each browser gets its own Xvfb, because a covered window stops drawing.
 * If Xvfb is not installed, the machine's display is used.
 */
public final class Display implements AutoCloseable {
  static final int WIDTH = 1280;
  static final int HEIGHT = 900;

  private final Path folder;
  private final @Nullable ChildProcess xvfb;
  private final Map<String, String> environment;
  private @Nullable Desktop desktop;

  Display(Path folder) {
    this.folder = folder;
    xvfb = Project.findProgram("Xvfb").map(this::start).orElse(null);
    environment =
        xvfb == null
            ? Map.of()
            : Map.of("DISPLAY", ":" + xvfb.awaitOutput("(?m)^(\\d+)\\n"), "WAYLAND_DISPLAY", "");
  }

  private ChildProcess start(Path program) {
    var command = new ProcessBuilder(program.toString(), "-displayfd", "1", "-nolisten", "tcp");
    command.command().addAll(List.of("-noreset", "-fbdir", folder.toString()));
    command.command().addAll(List.of("-screen", "0", WIDTH + "x" + HEIGHT + "x24"));
    return new ChildProcess(command, folder.resolve("xvfb.log"));
  }

  /** Clicks with the real pointer, which also reaches the browser's own bars and buttons. */
  public void click(int x, int y) {
    var command = new ProcessBuilder("xdotool", "mousemove", "" + x, "" + y, "click", "1");
    command.environment().putAll(environment);
    Unchecked.run(() -> command.inheritIO().start().waitFor());
  }

  /** Starts a window manager and a second program here, unless they run already. */
  public Desktop desktop() {
    if (xvfb == null) {
      throw new IllegalStateException("Real keys are typed only on a display of Xvfb. Install it.");
    }
    if (desktop == null) {
      desktop = new Desktop(this, folder);
    }
    return desktop;
  }

  /** The environment variables that make a program use this display. */
  Map<String, String> environment() {
    return environment;
  }

  /** Saves the screen as a PNG. Does nothing on the machine's own display. */
  public void saveScreenshot(Path png) {
    if (xvfb != null) {
      Unchecked.run(
          () -> {
            var frame = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("Xvfb_screen0")));
            Files.createDirectories(png.getParent());
            ImageIO.write(decode(frame), "png", png.toFile());
          });
    }
  }

  /** Xvfb keeps its frame as an XWD file: a big-endian header, a colour table, 32-bit pixels. */
  private static BufferedImage decode(ByteBuffer xwd) {
    var headerSize = xwd.getInt(0);
    var colourTableSize = 12 * xwd.getInt(76);
    var order = xwd.getInt(28) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    var pixels = new int[WIDTH * HEIGHT];
    xwd.position(headerSize + colourTableSize).order(order).asIntBuffer().get(pixels);
    var image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, WIDTH, HEIGHT, pixels, 0, WIDTH);
    return image;
  }

  @Override
  public void close() {
    if (desktop != null) {
      desktop.close();
    }
    if (xvfb != null) {
      xvfb.stop();
    }
  }
}
