package dev.baton.e2e.bench.phone;

import dev.baton.e2e.harness.Site;

/** The pages that the phone is shown. Each has a patch in its centre that a tap recolours. */
public record PhonePages(Site site) {
  private static final String FRAME =
      """
      <meta name=viewport content='width=device-width'>
      <body style="margin: 8px; font: 14px sans-serif">%s
      <div style="position: fixed; inset: calc(50%% - 30px); background: #f0f; user-select: none"
        onclick="this.style.background = ['#0ff', '#ff0', '#f0f'][(this.taps = (this.taps ?? -1) + 1) %% 3]"></div>""";
  private static final String FORM =
      """
      <h1>Two-step sign-in</h1><p>Enter the six digits that your authenticator shows.</p>
      <label>Code <input inputmode=numeric></label> <button>Verify</button>""";

  public String form() {
    return page("/form", FORM);
  }

  public String countdown() {
    return page(
        "/countdown",
        FORM
            + """
            <p>The code expires in <span id=left>300</span> seconds.</p>
            <script>setInterval(() => left.textContent--, 1000)</script>""");
  }

  public String denseText() {
    var sentence =
        "The miller weighs each sack twice, writes the figure in his ledger, and checks it against"
            + " Thursday's delivery of barley, rye and wheat. ";
    return page("/text", sentence.repeat(40));
  }

  /** Fills the screen with other random colours in each frame, which JPEG compresses badly. */
  public String noise() {
    return page(
        "/noise",
        """
        <h1>Noise</h1>
        <canvas id=noise width=130 height=180
          style="position: fixed; inset: 0; width: 100%; height: 100%; image-rendering: pixelated"></canvas>
        <script>
          const context = noise.getContext('2d', { alpha: false });
          const image = context.createImageData(noise.width, noise.height);
          const pixels = new Uint32Array(image.data.buffer);
          (function draw() {
            for (let i = 0; i < pixels.length; i++) pixels[i] = 0xff000000 | (Math.random() * 0xffffff);
            context.putImageData(image, 0, 0);
            requestAnimationFrame(draw);
          })();
        </script>""");
  }

  private String page(String path, String markup) {
    return site.page(path, FRAME.formatted(markup));
  }
}
