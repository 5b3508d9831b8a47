package dev.baton.e2e.specs.extraction;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Following pagers, "load more" buttons and infinite scroll. */
class ExtractPagingSpec extends Spec {
  private static final String NEXT = "text=Next";

  /** Serves 23 rows, ten to a page. Pairs are identical, also across the ends of pages. */
  private String servePages(IntFunction<String> pager) {
    return site.route(
            "/rows",
            request -> {
              int page = Integer.parseInt(request.parameter("p"));
              return Response.html(
                  IntStream.range(page * 10, Math.min(page * 10 + 10, 23))
                          .mapToObj(i -> "<tr><td>n" + (i + 1) / 2 + "<td>x")
                          .collect(joining("", "<table><tr><th>N<th>X", "</table>"))
                      + pager.apply(page));
            })
        + "?p=0";
  }

  private static String linkTo(int page) {
    return "<a href='/rows?p=" + page + "'>Next</a>";
  }

  private static List<String> served() {
    return Csv.each(23, i -> "n" + (i + 1) / 2 + ",x");
  }

  @Test
  void aLinkIsFollowedThroughDocumentsAndCursors() {
    var page = agent.open(servePages(p -> p < 2 ? linkTo(p + 1) : "<span>Next</span>"));

    assertThat(Csv.follow(page, 5, "next", NEXT)).isEqualTo(served());
    assertThat(site.requests("/rows")).hasSize(3);
  }

  @Test
  void pagesInAFrameAreFollowed() {
    var url = servePages(p -> p < 2 ? linkTo(p + 1) : "");
    var page = agent.open(site.page("/", "Report <iframe height=400 src='" + url + "'></iframe>"));

    assertThat(Csv.allRowsOf(page.call("browser_extract", "next", NEXT))).isEqualTo(served());
  }

  @Test
  void theLastPageAloneIsNotCompleteThoughItCountsOnlyItsOwnRows() {
    var url = servePages(p -> "<p>3 results</p><a href='/rows?p=1'>Previous</a>");

    var reply = agent.open(url.replace("p=0", "p=2")).call("browser_extract");

    assertThat(reply.field("rows").asInt()).isEqualTo(3);
    assertThat(reply.field("complete").asBoolean()).isFalse();
  }

  /** A pager of numbers alone, in which {@code format} shows the current one. */
  private static String numbers(int current, int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(
            p -> (p == current ? format : "<a href='/rows?p=" + p + "'>%d</a>").formatted(p + 1))
        .collect(joining(" ", "<p>", "</p>"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"<span class=here>%d</span>", "[%d]", "<a href='' class=active>%d</a>"})
  void aPagerOfNumbersIsFollowedAndNoPageAloneIsComplete(String current) {
    var url = servePages(p -> numbers(p, 3, current));
    var page = agent.open(url);

    assertThat(page.attempt("browser_extract", "next", "p > :last-child").errorMessage())
        .contains("not known to lead to the next page");
    assertThat(Csv.follow(page, 15, "next", "a[href$='p=1']")).isEqualTo(served());
    for (var number : List.of("p=0", "p=1", "p=2")) {
      page.call("browser_navigate", "url", url.replace("p=0", number));
      assertThat(page.call("browser_extract").field("complete").asBoolean()).as(number).isFalse();
    }
  }

  @Test
  void aPagerWithoutLinksIsNoticed() {
    IntFunction<String> pager =
        current ->
            IntStream.range(0, 3)
                .mapToObj(
                    p ->
                        "<li class=item-%s onclick=\"location = '?p=%d'\"><a>%d</a>"
                            .formatted(p == current ? "active" : "inactive", p, p + 1))
                .collect(joining("", "<ul class=ui-pagination style=cursor:pointer>", "</ul>"));
    var page = agent.open(servePages(pager));

    assertThat(page.call("browser_extract").field("complete").asBoolean()).isFalse();
    assertThat(Csv.follow(page, 50, "next", "li:nth-child(2)")).isEqualTo(served());
  }

  @Test
  void numbersThatEndInDotsAreNotTheWholePager() {
    var url = servePages(p -> numbers(p, 2, "%d").replace("</p>", " <a href='/rows?p=2'>...</a>"));

    var reply = agent.open(url).call("browser_extract", "next", "a[href$='p=1']");

    assertThat(Csv.rowsOf(reply)).isEqualTo(served().subList(0, 20));
    assertThat(reply.field("complete").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "<h3>The query gave more than 10 rows</h3>, only the first 10 rows",
    "<p><button>Save</button> 23 items <button>Export</button></p>, it has 23 rows"
  })
  void aTextThatSaysThereAreMoreRowsIsBelieved(String text, String note) {
    var reply = agent.open(servePages(p -> text)).call("browser_extract");

    assertThat(reply.field("complete").asBoolean()).isFalse();
    assertThat(reply.text()).contains(note);
  }

  @Test
  void moreRowsThanThePageCountsAreNotComplete() {
    var page = agent.open(servePages(p -> "<p>1-10 of 20</p>" + (p < 2 ? linkTo(p + 1) : "")));

    var reply = page.call("browser_extract", "next", NEXT);

    assertThat(reply.field("complete").asBoolean()).isFalse();
    assertThat(reply.text()).contains("some may be repeated");
  }

  @Test
  void aPagerThatLoopsDoublesNothing() {
    var reply =
        agent.open(servePages(p -> linkTo((p + 1) % 3))).call("browser_extract", "next", NEXT);

    assertThat(Csv.rowsOf(reply)).isEqualTo(served());
    assertThat(reply.field("complete").asBoolean()).isFalse();
  }

  @Test
  void aControlThatDoesNothingIsPressedOnce() {
    var page = agent.open(servePages(p -> "<button onclick=\"record('next', 1)\">Next</button>"));

    var reply = page.call("browser_extract", "next", NEXT);

    assertThat(Csv.rowsOf(reply)).isEqualTo(served().subList(0, 10));
    assertThat(reply.field("complete").asBoolean()).isFalse();
    assertThat(site.recorded("next")).hasSize(1);
  }

  @Test
  void aCursorIsRefusedOnceItsRowsHaveChanged() {
    var page = agent.open(servePages(p -> linkTo(p + 1)));
    var cursor = page.call("browser_extract", "max_rows", 4).string("next_cursor");
    page.click(NEXT);

    assertThat(page.attempt("browser_extract", "cursor", cursor).errorMessage())
        .contains("changed");
  }

  @Test
  void rowsThatAPagerHidesAndShowsAreEachReadOnce() {
    var url =
        site.page(
            "/",
            """
            <table><thead><tr><th>N<th>X<tbody id=rows></table>
            <p id=where></p><button>Previous</button><button onclick="show(at + 1)">Next</button>
            <script>
              let at;
              for (let i = 0; i < 100; i++) rows.insertRow().innerHTML = `<td>n${i}<td>x`;
              function show(page) {
                at = Math.min(page, 10);
                [...rows.rows].forEach((row, i) => row.hidden = Math.floor(i / 10) + 1 !== at);
                where.textContent = `Page ${at} of 10`;
              }
              show(1);
            </script>""");

    assertThat(Csv.allRowsOf(agent.open(url).call("browser_extract", "next", NEXT)))
        .isEqualTo(Csv.each(100, i -> "n" + i + ",x"));
  }

  private String serveGrowingList(String trigger) {
    site.route("/more", request -> Response.text("text/plain", "ok"));
    return site.page(
        "/",
        """
        <h1>Feed</h1><ul id=list></ul><div id=end></div>
        <script>
          let count = 0;
          function add() {
            for (const last = Math.min(count + 20, 70); count < last; count++)
              list.insertAdjacentHTML('beforeend', `<li style="height:60px">n${(count + 1) >> 1}`);
            if (count === 70) end.remove();
          }
          const load = () => fetch('/more').then(() => setTimeout(add, 400));
          add();
          %s
        </script>"""
            .formatted(trigger));
  }

  @Test
  void loadMoreAppendsToTheRowsSoFar() {
    var url = serveGrowingList("end.innerHTML = '<button onclick=load()>Load more</button>'");

    assertThat(Csv.follow(agent.open(url), 30, "next", "text=Load more"))
        .isEqualTo(Csv.each(70, i -> "n" + (i + 1) / 2));
    assertThat(site.requests("/more")).hasSize(3);
  }

  @Test
  void anInfiniteScrollIsFollowedToItsEnd() {
    var url =
        serveGrowingList(
            "new IntersectionObserver(([e]) => e.isIntersecting && load()).observe(end)");

    assertThat(Csv.allRowsOf(agent.open(url).call("browser_extract")))
        .isEqualTo(Csv.each(70, i -> "n" + (i + 1) / 2));
  }
}
