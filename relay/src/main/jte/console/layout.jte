<%-- A signed-in page, with the navigation. --%>
@import dev.baton.console.PageLayout
@import java.util.List
@param PageLayout layout
@param String title
@param String lead
@param gg.jte.Content content
@template.console.document(title = title, content = @`
  <div class="shell">
    <header>
      <a class="skip" href="#main">Skip to the content</a>
      <a class="brand" href="/"><img src="/assets/baton.svg" alt="" width="24" height="24">Baton</a>
      <nav aria-label="Console">
        @for(List<String> link : List.of(List.of("/", "Overview"), List.of("/handoffs", "Handoffs"), List.of("/browsers", "Browsers"), List.of("/identities", "Identities"), List.of("/agents", "Agents"), List.of("/recipes", "Recipes"), List.of("/workspaces", "Workspaces"), List.of("/notifications", "Notifications"), List.of("/audit", "Audit"), List.of("/setup", "Set-up")))
          <a href="${link.get(0)}" aria-current="${layout.isAtOrUnder(link.get(0)) ? "page" : null}">${link.get(1)}</a>
        @endfor
      </nav>
      @template.console.form(layout = layout, action = "/signout", content = @`<button class="quiet">Sign out</button>`)
    </header>
    <main id="main">
      <h1 dir="auto">${title}</h1>
      <p class="lead">${lead}</p>
      <p id="trouble" class="problem" role="alert"></p>
      ${content}
    </main>
  </div>
`)
