package dev.baton.e2e.specs.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What the cells of tables and the fields of lists become, and which collection is taken. */
class ExtractTablesSpec extends Spec {
  private Reply extract(String markup) {
    return agent.open(site.page("/", markup)).call("browser_extract");
  }

  @Test
  void spansHiddenPartsAndControlsKeepTheirColumns() {
    var reply =
        extract(
            """
            <table>
              <thead>
                <tr><th rowspan=2>Region<th hidden rowspan=2>Id<th colspan=2>Sales<th rowspan=2>=Note
                <tr><th>Q1<th>Q2
              <tfoot><tr><td>Total<td>7<td>8<td>
              <tbody>
                <tr><th rowspan=2>North<td hidden>1<td>-1,200.50<td>=1+1<td>a<br>"b"
                <tr><td hidden>2<td colspan=2><input value=typed><td><input type=checkbox checked>
                <tr hidden><td>Gone<td>1<td>2<td>3
                <tr><td><a href=/s>Süd</a><td><select><option>x<option selected>y</select>
                  <td><table><tr><td>in<td>ner</table>
                  <td>seen<span style="opacity:0">a</span><span style="font-size:0">b</span><span
                    style="color:white">c</span><span style="position:absolute;left:-9999px">d</span>
            </table>""");

    assertThat(reply.string("csv"))
        .isEqualTo(
            """
            Region,Sales / Q1,Sales / Q2,'=Note\r
            North,"-1,200.50",'=1+1,"a
            ""b\"""\r
            North,typed,,true\r
            Süd,y,in ner,seen\r
            """);
    assertThat(reply.field("complete").asBoolean()).isTrue();
    assertThat(reply.text()).contains("Total | 7 | 8");
  }

  @Test
  void theFieldsOfCardsLineUpWhenSomeAreMissing() {
    var reply =
        extract(
            """
            <nav><ul><li>Home<li>Shop<li>Help<li>About</ul></nav>
            <div id=host></div>
            <script>
              host.attachShadow({mode: 'closed'}).innerHTML = `<div>
                <div class=card><h3>Pen</h3><span class=price>2</span></div>
                <div class="card new"><h3><a href=/ink>Ink</a></h3><p class=maker>Acme</p>
                  <span class="price low">1</span></div>
                <div class=card><h3>Pad</h3><p class=maker>Bolt <b>Ltd</b></p></div></div>`;
            </script>""");

    assertThat(Csv.linesOf(reply))
        .containsExactly(
            "title,maker,price,link",
            "Pen,,2,",
            "Ink,Acme,1," + site.url("/ink"),
            "Pad,Bolt Ltd,,");
  }

  @Test
  void aTermIsARowsTitleInAListOfTermsAndAColumnsNameInACard() {
    var entry = "<dt>%s</dt><dd class=note>%s</dd>";
    var card = "<article><dl><dt>Name<dd>%s<dt>Size<dd>%s</dl></article>";
    var pager = "<ul class=pagination><li><b>1</b> of<li>a<li>b<li>c<li>d<li>e<li>f</ul>";
    Function<String, String> three =
        item -> item.formatted("Pen", 1) + item.formatted("Ink", 2) + item.formatted("Pad", 3);

    for (var item : List.of(entry, "<div>" + entry + "</div>")) {
      assertThat(Csv.linesOf(extract("<dl>" + three.apply(item) + "</dl>" + pager)))
          .containsExactly("title,note", "Pen,1", "Ink,2", "Pad,3");
    }
    assertThat(Csv.linesOf(extract("<div>" + three.apply(card) + "</div>")))
        .containsExactly("Name,Size", "Pen,1", "Ink,2", "Pad,3");
  }

  @Test
  void anEmptyResultIsNotPassedOverForAFilterOrAMenu() {
    var reply =
        extract(
            """
            <ul><li><a href=/a>All</a><li><a href=/b>Mine</a><li><a href=/c>Drafts</a></ul>
            <table><tr><td>Status<td><select><option>open</select><tr><td>Subject<td><input value=x></table>
            <table><thead><tr><th>Title<th>Author<th>Date</thead><tbody></table>""");

    assertThat(Csv.linesOf(reply)).containsExactly("Title,Author,Date");
    assertThat(reply.text()).contains("Of several tables or lists");
  }

  @Test
  void similarTablesAreNamedAndNotChosenBetween() {
    var table = "<table aria-label=%s><tr><th>A<th>B<tr><td>%<s<td>1<tr><td>x<td>2</table>";
    var page = agent.open(site.page("/", table.formatted("Paid") + table.formatted("Due")));

    var refused = page.attempt("browser_extract");

    assertThat(refused.errorCode()).isEqualTo("ambiguous_ref");
    assertThat(refused.errorMessage()).contains("table \"Paid\"", "table \"Due\"");
    assertThat(Csv.allRowsOf(page.call("browser_extract", "ref", "[aria-label=Due]")))
        .containsExactly("Due,1", "x,2");
  }

  @Test
  void secretsAreMaskedInTheFile() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <table><tr><th>User<th>Key
                <tr><td>ann<td><input type=password >
                <tr><td>bob<td>was Tr0ub4dor-<b>horse</b></table>"""));
    page.fill("input", "Tr0ub4dor-horse");

    assertThat(Csv.allRowsOf(page.call("browser_extract")))
        .containsExactly("ann,••••", "bob,was ••••");
  }

  @Test
  void whatThePersonTypedIsMaskedInTheFile() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <label>Animal <input oninput="echo.textContent = this.value"></label>
                <table><tr><th>User<th>Animal<tr><td>ann<td id=echo></table>"""));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    tab.locator("input").pressSequentially("purple giraffe");
    person.banner(tab).press("Done");
    handoff.outcome();

    assertThat(Csv.allRowsOf(page.call("browser_extract"))).containsExactly("ann,••••");
  }

  @Test
  void rowsOfPlainElementsKeepTheirEmptyCellsAndTheHeaderAboveThem() {
    var url =
        site.page(
            "/",
            """
            <style>.line { display: flex } .cell { width: 90px }</style>
            <div><table><thead><tr><th>Id<th>Town<th>Sum</table><div>
            <div class=line><div class=cell>1</div><div class=cell>Oslo</div><div class=cell>5</div></div>
            <div class=line><div class=cell>2</div><div class=cell></div><div class=cell>6</div></div>
            <div class=line><div class=cell>3</div><div class="cell late">Graz</div><div class=cell>7</div></div>
            </div></div>""");

    assertThat(Csv.linesOf(agent.open(url).call("browser_extract", "ref", "div:has(> .line)")))
        .containsExactly("Id,Town,Sum", "1,Oslo,5", "2,,6", "3,Graz,7");
  }

  @Test
  void aRowThatCanBeExpandedLeavesADoubt() {
    var row = "<tr><td><button aria-label='Expand row' aria-expanded=false></button>Europe<td>3";

    var reply =
        agent
            .open(site.page("/", "<table><tr><th>A<th>B" + row + "</table>"))
            .call("browser_extract");

    assertThat(reply.field("complete").asBoolean()).isFalse();
    assertThat(reply.text()).contains("collapsed");
  }

  @Test
  void whiteSpaceIsKeptWhereTheCellShowsIt() {
    var url =
        site.page(
            "/",
            """
            <style>.exact { white-space: pre }</style>
            <table><tr><th>A<th>B<th>C<th>D
            <tr><td class=exact> one  <b>two</b><td> one  two <td> <pre>a\n\n  b</pre> <td class=exact>x  y<i hidden>z</i></table>""");

    assertThat(Csv.allRowsOf(agent.open(url).call("browser_extract")))
        .containsExactly(" one  two,one two,\"a\n\n  b\",x y");
  }

  @Test
  void aGridOnACanvasIsRefusedAndNothingElseIsReadInItsPlace() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div><span role=spinbutton>2027</span><span>/</span><span role=spinbutton>01</span></div>
                <ul><li>Home<li>Reports<li>Help</ul>
                <div id=grid><canvas><table role=grid aria-rowcount=300><tr><th>A<tr><td>1</table></canvas></div>"""));

    assertThat(page.attempt("browser_extract").errorMessage()).contains("canvas");
    assertThat(page.attempt("browser_extract", "ref", "#grid").errorMessage()).contains("canvas");
    assertThat(page.attempt("browser_extract", "ref", "div:first-child").errorMessage())
        .contains("no table");
  }

  @Test
  void badInputIsRefusedWithItsCause() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p>Orders</p><table><tr><th>A<tr><td>1</table>
                <button onclick="record('deleted', 1)">Delete all</button>"""));

    assertThat(page.attempt("browser_extract", "next", "button").errorMessage())
        .contains("irreversible");
    assertThat(page.attempt("browser_extract", "ref", "p").errorMessage()).contains("no table");
    assertThat(page.attempt("browser_extract", "cursor", "x1").errorMessage()).contains("cursor");
    assertThat(page.attempt("browser_extract", "max_rows", -1).errorMessage()).contains("max_rows");
    assertThat(site.recorded("deleted")).isEmpty();
  }
}
