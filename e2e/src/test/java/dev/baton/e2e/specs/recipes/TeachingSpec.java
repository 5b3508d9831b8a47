package dev.baton.e2e.specs.recipes;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.MouseButton;
import com.microsoft.playwright.options.WaitUntilState;
import dev.baton.e2e.harness.AccessibilityCheck;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The person shows a task in their own tab, reviews it and saves it, and an agent runs it. */
class TeachingSpec extends Spec {
  private static final String MARK = "Baton is recording this task";
  private static final String USER = "philippa.marlowe";
  private static final String PASSWORD = "quince-Tart-8841";

  private RecipeClient recipes;

  @BeforeEach
  void connectRecipes() {
    recipes = new RecipeClient(agent, site.origin());
  }

  @Test
  @OwnEnvironment
  void anAgentRunsATaughtFormWithOtherValues() {
    serveCustomers();
    var tab = teachAt(site.url("/"));
    assertThat(chromium.inWorker("chrome.action.getBadgeText({})").asText()).isEqualTo("REC");
    tab.getByLabel("User name").fill(USER);
    tab.getByLabel("Password").fill(PASSWORD);
    tab.getByLabel("Password").press("Enter");
    tab.getByText("New customer").click();
    tab.getByLabel("Name").click();
    tab.keyboard().type("Ottoline Vexley");
    tab.getByLabel("Plan").selectOption("Silver");
    tab.getByLabel("Source").fill("Trade fair");
    tab.getByText("Send the newsletter").click();
    Person.button(tab, "Create customer").click();
    tab.getByText("Ottoline Vexley was created").waitFor();
    tab.getByText(MARK).waitFor();
    AccessibilityCheck.check(tab, "teach-mark");
    var popup = person.popup();
    Person.button(popup, "Finish").waitFor();
    Person.button(popup, "Finish").click();

    var review = reviewPage();
    assertThat(tab.getByText(MARK)).hasCount(0);
    assertThat(stepsIn(review))
        .containsExactly(
            "Open " + site.url("/"),
            "Sign in",
            "Click “New customer”",
            "Set “Name”",
            "Set “Plan”",
            "Set “Source”",
            "Tick “Send the newsletter”",
            "Click “Create customer”");
    assertThat(stored("session")).contains("Ottoline").doesNotContain("philippa", "quince");
    assertThat(relay.filesContaining("/customers")).isEmpty();
    assertThat(relay.cli("audit").toString()).doesNotContain("recipe.teach");

    step(review, "Source").getByLabel("Always the same").check();
    Person.button(review, "Save recipe").click();
    assertThat(review.getByRole(AriaRole.ALERT)).containsText("Name the task");
    review.getByLabel("Task name").fill("Add a customer");
    AccessibilityCheck.check(review, "teach-review");
    Person.button(review, "Save recipe").dblclick();
    review.getByText("Recipe saved").waitFor();
    AccessibilityCheck.check(review, "teach-saved");
    assertThat(stored("session") + stored("local")).doesNotContain("Ottoline", "Trade fair");
    Wait.eventually(
        () -> assertThat(relay.cli("audit").toString()).containsOnlyOnce("recipe.teach"));

    var envelope = recipes.ask("Add a customer with name Bram Quillon and plan Gold");
    assertThat(envelope.fields().toString()).doesNotContain("\"default\"");
    var inputs = Map.of("name", "Bram Quillon", "plan", "Gold");
    takeStep(recipes.run(envelope, inputs), held -> Person.button(held, "Create customer").click());
    ShopSpec.assertCompleted(recipes.run(envelope, inputs));
    assertThat(site.requests("/customers").stream().map(Request::body))
        .containsExactly(
            "name=Ottoline+Vexley&plan=Silver&source=Trade+fair&news=on",
            "name=Bram+Quillon&plan=Gold&source=Trade+fair&news=on");
    person.context().clearCookies();
    var signedOut = recipes.run(recipes.pick(envelope.string("recipe_id")), inputs);
    assertThat(person.follow(new Handoff(agent, signedOut)).url()).isEqualTo(site.url("/login"));
    for (String value : List.of("Ottoline", "Vexley", "philippa", "quince", "Quillon")) {
      assertThat(relay.filesContaining(value)).as(value).isEmpty();
    }
  }

  @Test
  @OwnEnvironment
  void aLookupThroughANewTabSurvivesAStoppedWorkerAndAnOfflineRelay() {
    site.page("/", "<title>Stock</title><h1>Stock</h1><a href='/news'>News</a>");
    site.page(
        "/news",
        "<h1>News</h1><form action='/find'><input name='q' aria-label='Fruit'><button>Search</button></form>");
    site.route(
        "/find",
        request ->
            Response.html(
                """
                <h1>Depots</h1><table id=depots>
                <tr><td>Leeds<td><a target=_blank href='/stock?fruit=%1$s&depot=1'>Details</a>
                <tr><td>Truro<td><a target=_blank href='/stock?fruit=%1$s&depot=2'>Details</a>
                </table>"""
                    .formatted(request.parameter("q"))));
    site.route(
        "/stock",
        request ->
            Response.html(
                "<main>Crates of %s in depot %s</main>"
                    .formatted(request.parameter("fruit"), request.parameter("depot"))));
    var tab = teachAt(site.url("/"));
    tab.getByText("News").click();
    tab.getByText(MARK).waitFor();
    // A recorded page in view would wake the worker again.
    var cover = person.visit("about:blank");
    Wait.until("the tab to be hidden", () -> tab.evaluate("document.hidden").equals(true));
    chromium.stopWorker();
    cover.close();
    tab.bringToFront();
    tab.getByLabel("Fruit").fill("damson");
    Wait.eventually(() -> assertThat(stored("session")).contains("damson"));
    tab.getByLabel("Fruit").press("Enter");
    var opened = tab.waitForPopup(() -> tab.getByText("Details").first().click());
    Person.button(opened, "Finish").click();

    var review = reviewPage();
    assertThat(stepsIn(review))
        .endsWith("Click “News”", "Set “Fruit”", "Press Enter in “Fruit”", "Click “Details”");
    step(review, "News").getByText("Drop").click();
    step(review, "Details").getByLabel("Which one").selectOption("Leeds");
    step(review, "Details").getByLabel("Input").fill("depot");
    review.getByLabel("Task name").fill("Look up the stock of damson in Leeds");
    review.getByLabel("Return the last page's text to the agent").check();
    relay.kill();
    Person.button(review, "Save recipe").click();
    assertThat(review.getByRole(AriaRole.ALERT)).containsText("Your recording is kept");
    AccessibilityCheck.check(review, "teach-refused");
    relay.start();
    awaitOnline();
    person.popup().getByText("Connected").waitFor();
    review.bringToFront();
    Person.button(review, "Save recipe").click();
    review.getByText("Recipe saved").waitFor();

    var envelope = recipes.ask("Look up the stock of medlar in Truro");
    var run = recipes.run(envelope, Map.of("fruit", "medlar", "depot", "Truro"));
    ShopSpec.assertCompleted(run);
    assertThat(run.text()).contains("Crates of medlar in depot 2");
  }

  @Test
  void eachKindOfInputBecomesOneStepAndAScriptsInputNone(@TempDir Path folder) throws IOException {
    var elsewhere = sites.fresh("example.org");
    site.page("/frame", "<label>Remark <textarea></textarea></label>");
    site.page(
        "/",
        """
        <h1>Orders</h1><p>Some prose</p>
        <button id=row oncontextmenu='return false'>Order</button>
        <button id=scripted>Scripted</button>
        <div contenteditable aria-label=Notes style='min-height: 2em'></div>
        <label>Card number <input autocomplete=cc-number></label>
        <input type=file hidden id=file><button onclick='file.click()'>Attach</button>
        <iframe src=/frame></iframe>""");
    var tab = teachAt(site.url("/"));
    tab.getByText("Some prose").click();
    tab.evaluate("document.querySelector('#scripted').click()");
    tab.locator("#row").dblclick();
    tab.locator("#row").click(new Locator.ClickOptions().setButton(MouseButton.RIGHT));
    tab.getByLabel("Notes").pressSequentially("Ripe");
    tab.getByLabel("Card number").pressSequentially("4242424242424242");
    tab.waitForFileChooser(() -> Person.button(tab, "Attach").click());
    chooseFile(tab, Files.writeString(folder.resolve("list.txt"), "plums"));
    tab.frameLocator("iframe").getByLabel("Remark").pressSequentially("One\nTwo");
    tab.navigate(elsewhere.page("/", "<label>Diary <input></label>"));
    tab.getByText(MARK).waitFor();
    tab.getByLabel("Diary").fill("Private");
    tab.goBack(new Page.GoBackOptions().setWaitUntil(WaitUntilState.COMMIT));
    Wait.until("the tab to go back", () -> chromium.frontUrl().equals(site.url("/")));
    tab.close();

    var review = reviewPage();
    assertThat(stepsIn(review))
        .containsExactly(
            "Open " + site.url("/"),
            "Double-click “Order”",
            "Right-click “Order”",
            "Set “Notes”",
            "Fill in “Card number”",
            "Set the file of “Attach”",
            "Set “Remark”",
            "Work on " + elsewhere.host(),
            "Go back or forward to " + site.url("/"));
    assertThat(review.locator(".value")).hasText(new String[] {"Ripe", "list.txt", "One Two"});
    assertThat(stored("session")).doesNotContain("42424242");
    Person.button(review, "Discard").click();
    review.getByText("No recording is kept").waitFor();
    assertThat(stored("session")).doesNotContain("Ripe");
  }

  @Test
  void aSecretFieldIsHandedToThePersonOnEachRun() {
    site.page(
        "/",
        """
        <h1>Top up</h1><form method=post action=/paid>
        <label>Amount <input name=amount></label>
        <label>Card number <input name=card autocomplete=cc-number></label>
        <button>Pay</button></form>""");
    site.page("/paid", "<h1>Paid</h1>");
    var tab = teachAt(site.url("/"));
    tab.getByLabel("Amount").fill("25");
    tab.getByLabel("Card number").fill("4242424242424242");
    Person.button(tab, "Pay").click();
    tab.getByText("Paid").waitFor();
    Person.button(tab, "Finish").click();
    var review = reviewPage();
    review.getByLabel("Task name").fill("Top up the account by 25");
    Person.button(review, "Save recipe").click();
    review.getByText("Recipe saved").waitFor();

    var envelope = recipes.ask("Top up the account by 40");
    var inputs = Map.of("amount", "40");
    takeStep(
        recipes.run(envelope, inputs),
        held -> held.getByLabel("Card number").fill("5555555555554444"));
    takeStep(recipes.run(envelope, inputs), held -> Person.button(held, "Pay").click());
    ShopSpec.assertCompleted(recipes.run(envelope, inputs));
    assertThat(site.requests("/paid").stream().map(Request::body))
        .containsExactly("amount=25&card=4242424242424242", "amount=40&card=5555555555554444");
  }

  @Test
  void aRefusedRecordingCanBeCorrectedAndAScriptsWriteIsIrreversible() {
    site.page(
        "/",
        """
        <h1>Tags</h1><button onclick='d.showModal()'>New tag</button><p role=status id=s></p>
        <a href=/broken>Help</a>
        <dialog id=d><label>Label <input id=l></label><button onclick='keep()'>OK</button></dialog>
        <script>async function keep() {
          await fetch('/tags', {method: 'PUT', body: l.value});
          d.close();
          s.textContent = 'Saved ' + l.value;
        }</script>""");
    site.page("/tags", "");
    site.route("/broken", request -> Response.html("<h1>Broken</h1>").status(500));
    var tab = teachAt(site.url("/"));
    Person.button(tab, "New tag").click();
    Person.button(tab, "Move").click();
    tab.getByLabel("Label").fill("Windfall");
    Person.button(tab, "OK").click();
    tab.getByText("Saved Windfall").waitFor();
    tab.getByText("Help").click();
    tab.getByText("Broken").waitFor();
    person.pressInPopup("Finish");

    var review = reviewPage();
    review.getByLabel("Task name").fill("Create the tag Windfall");
    Person.button(review, "Save recipe").click();
    assertThat(review.getByRole(AriaRole.ALERT)).containsText("HTTP 500");
    step(review, "Help").getByText("Drop").click();
    Person.button(review, "Save recipe").click();
    review.getByText("Click “OK” (irreversible)").waitFor();

    var envelope = recipes.ask("Create the tag Keeper");
    var inputs = Map.of("label", "Keeper");
    takeStep(recipes.run(envelope, inputs), held -> Person.button(held, "OK").click());
    ShopSpec.assertCompleted(recipes.run(envelope, inputs));
    assertThat(site.requests("/tags").stream().map(Request::body))
        .containsExactly("Windfall", "Keeper");
  }

  @Test
  @OwnEnvironment
  void onlyThePersonsOwnWebPageIsRecordedAndTheMarkDiscards() {
    agent.open(site.page("/", "<label>Note <input></label>"));
    var popup = person.popup();
    Person.button(popup, "Teach a task").click();
    assertThat(popup.getByRole(AriaRole.ALERT)).containsText("a tab of your own");
    popup.close();

    var tab = teachAt(site.url("/"));
    var other = person.visit(site.url("/"));
    other.getByLabel("Note").fill("Unrelated");
    tab.bringToFront();
    tab.getByLabel("Note").fill("Greengage");
    Wait.eventually(() -> assertThat(stored("session")).contains("Greengage"));
    assertThat(stored("session")).doesNotContain("Unrelated");
    assertThat(other.getByText(MARK)).hasCount(0);
    Person.button(tab, "Discard").click();
    Person.button(tab, "Discard the recording?").click();
    assertThat(tab.getByText(MARK)).hasCount(0);
    assertThat(stored("session")).doesNotContain("Greengage");
  }

  private void serveCustomers() {
    site.route(
        "/",
        request ->
            request.header("Cookie").contains("user=")
                ? Response.html(
                    """
                    <title>Home of %1$s</title><h1>Customers</h1>
                    <p>Signed in as %1$s</p><a href='/new?by=%1$s'>New customer</a>"""
                        .formatted(USER))
                : Response.redirect("/login"));
    site.route(
        "/login",
        request ->
            request.method().equals("POST")
                ? Response.redirect("/").header("Set-Cookie", "user=1")
                : Response.html(
                    """
                    <h1>Sign in</h1><form method=post><label>User name <input name=user></label>
                    <label>Password <input name=password type=password></label>
                    <button>Sign in</button></form>"""));
    site.page(
        "/new",
        """
        <h1>Customer</h1><form method=post action=/customers><label>Name <input name=name></label>
        <label for=plan>Plan</label>
        <select id=plan name=plan><option>Bronze<option>Silver<option>Gold</select>
        <label>Source <input name=source></label>
        <label><input type=checkbox name=news> Send the newsletter</label>
        <button>Create customer</button></form>""");
    site.route(
        "/customers",
        request ->
            Response.html(
                "<html lang=en><title>Customers</title><main><h1>Customers</h1><p role=status>%s was created</main>"
                    .formatted(request.parameter("name"))));
  }

  /** Playwright's own way of choosing a file sends a script's events, which are not recorded. */
  private static void chooseFile(Page tab, Path file) {
    var session = tab.context().newCDPSession(tab);
    var input = session.send("Runtime.evaluate", json(Map.of("expression", "file")));
    String id = input.getAsJsonObject("result").get("objectId").getAsString();
    session.send(
        "DOM.setFileInputFiles", json(Map.of("objectId", id, "files", List.of(file.toString()))));
  }

  private static JsonObject json(Map<String, Object> fields) {
    return new Gson().toJsonTree(fields).getAsJsonObject();
  }

  private Page teachAt(String url) {
    var tab = person.visit(url);
    person.pressInPopup("Teach a task");
    tab.getByText(MARK).waitFor();
    return tab;
  }

  private Page reviewPage() {
    var review = person.tabAt(Chromium.EXTENSION + "/teach.html");
    review.getByText("Review the task").waitFor();
    return review;
  }

  private static List<String> stepsIn(Page review) {
    return review.locator("bdi.words").allTextContents();
  }

  private static Locator step(Page review, String label) {
    return review.locator("li", new Page.LocatorOptions().setHasText("“" + label + "”"));
  }

  private String stored(String area) {
    return chromium.inWorker("chrome.storage." + area + ".get(null)").toString();
  }

  private void takeStep(Reply run, Consumer<Page> step) {
    assertThat(run.string("state")).as(run.toString()).isEqualTo("handed_off");
    var handoff = new Handoff(agent, run);
    var held = person.follow(handoff);
    step.accept(held);
    person.banner(held).press("Done");
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }
}
