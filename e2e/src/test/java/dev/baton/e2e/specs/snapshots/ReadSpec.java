package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;

/** {@code browser_read} returns a page's main content as Markdown. */
class ReadSpec extends Spec {
  private String markdownOf(String markup) {
    return agent.open(site.page("/", markup)).call("browser_read").string("markdown");
  }

  @Test
  void withoutLinksOnlyTheirTextIsReadAlsoInFramesAndAfterACursor() {
    site.page("/frame", "<a href='/target'>Framed</a>");
    var page =
        agent.open(
            site.page(
                "/",
                "<iframe src='/frame'></iframe><img src='/target' alt='Logo'>"
                    + "<p>See <a href='/target'>the oven</a> for more.</p>".repeat(900)));

    var first = page.call("browser_read", "links", false);
    var second = page.call("browser_read", "cursor", first.string("next_cursor"));

    assertThat(first.string("markdown")).contains("Framed", "![Logo]").doesNotContain("/target");
    assertThat(second.string("markdown")).startsWith("See the oven").doesNotContain("/target");
  }

  @Test
  void theMainContentComesAsMarkdownWithoutNavigationOrFooter() {
    var markdown =
        markdownOf(
            """
            <nav><a href="/">Menu</a></nav>
            <main>
              <h1>Cherry pie</h1>
              <p>Bake <b>slowly</b>, see <a href="/oven">the_oven</a>.<span hidden>Hidden</span></p>
              <ol><li>Stone<ul><li>gently</ul><li>Fill</ol>
              <table><tr><th>Part<th>Amount<tr><td rowspan="2">Flour<td>1|2<tr><td>3</table>
              <pre><code class="language-sh">bake  --hot
            serve</code></pre>
            </main>
            <footer>Imprint</footer>
            """);

    assertThat(markdown)
        .isEqualTo(
            """
            # Cherry pie

            Bake **slowly**, see [the_oven](%s).

            1. Stone
               - gently
            2. Fill

            | Part | Amount |
            | --- | --- |
            | Flour | 1\\|2 |
            | Flour | 3 |

            ```sh
            bake  --hot
            serve
            ```\
            """
                .formatted(site.url("/oven")));
  }

  @Test
  void shadowRootsAndFramesAreReadInPlace() {
    var framed = sites.fresh("example.net").page("/", "<h2>Framed</h2>");

    var markdown =
        markdownOf(
            """
            <div><template shadowrootmode="closed"><p>Before <slot></slot></p></template>slotted</div>
            <iframe src="%s"></iframe><p>After
            """
                .formatted(framed));

    assertThat(markdown).isEqualTo("Before slotted\n\n## Framed\n\nAfter");
  }

  @Test
  void aRefReadsJustThatElementEvenIfItIsNavigation() {
    var page = agent.open(site.page("/", "<nav>Menu</nav><main>Story</main>"));

    assertThat(page.call("browser_read", "ref", "nav").string("markdown")).isEqualTo("Menu");
  }

  @Test
  void cursorsGiveEachRowOfALongTableOnce() {
    var page = agent.open(site.url("/snapshots/orders.html?rows=600"));

    var parts = Outlines.follow(page, "browser_read", "markdown");

    var rows = parts.stream().flatMap(String::lines).filter(line -> line.endsWith("| Ship |"));
    assertThat(parts).hasSizeGreaterThan(1);
    assertThat(rows).hasSize(600).doesNotHaveDuplicates();
  }
}
