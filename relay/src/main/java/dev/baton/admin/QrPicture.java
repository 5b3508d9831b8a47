package dev.baton.admin;

import io.nayuki.qrcodegen.QrCode;
import java.util.StringJoiner;

/** A link's QR code, for a terminal or a web page. */
public final class QrPicture {
  /** The light border that a scanner needs, in modules. */
  private static final int MARGIN = 4;

  /** Black on white, whatever the terminal's own colours are. */
  private static final String COLOURED_LINE = "\033[30;107m%s\033[0m";

  private final QrCode code;

  public QrPicture(String link) {
    code = QrCode.encodeText(link, QrCode.Ecc.LOW);
  }

  /** The width and height, in modules. */
  public int size() {
    return code.size + 2 * MARGIN;
  }

  /** Each character is two modules high. */
  public String toText() {
    var lines = new StringJoiner("\n");
    for (int y = 0; y < size(); y += 2) {
      var line = new StringBuilder();
      for (int x = 0; x < size(); x++) {
        line.append(" ▀▄█".charAt((isDark(x, y) ? 1 : 0) + (isDark(x, y + 1) ? 2 : 0)));
      }
      lines.add(COLOURED_LINE.formatted(line));
    }
    return lines.toString();
  }

  /** The dark modules, as the data of an SVG path. */
  public String toSvgPath() {
    var path = new StringBuilder();
    for (int y = 0; y < size(); y++) {
      for (int x = 0; x < size(); x++) {
        path.append(isDark(x, y) ? "M" + x + " " + y + "h1v1h-1z" : "");
      }
    }
    return path.toString();
  }

  private boolean isDark(int x, int y) {
    return code.getModule(x - MARGIN, y - MARGIN);
  }
}
