@import dev.baton.console.pages.IdentityPages
@param dev.baton.console.PageLayout layout
@param IdentityPages.Model model
@template.console.layout(layout = layout, title = "Identities", lead = "Each is a person’s signed-in presence on one site, in one browser. The person still allows each agent there.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "There is no identity yet. A site gets one when the person allows it.", content = @`
    <table>
      <thead><tr><th>Name</th><th>Origins</th><th>State</th><th>Browser</th><th>Workspace</th><td></td></tr></thead>
      <tbody>
        @for(IdentityPages.Row row : model.list().rows())
          !{var identity = row.identity(); String path = "/identities/" + identity.id().value();}
          <tr>
            <th scope="row"><bdi>${identity.name()}</bdi></th>
            <td data-label="Origins"><div>@for(String origin : identity.origins())<div>${origin}</div>@endfor</div></td>
            <td data-label="State">@template.console.state(word = identity.active() ? "active" : "disabled")</td>
            <td data-label="Browser"><bdi>${row.browser().isEmpty() ? "the first to pair" : row.browser()}</bdi></td>
            <td data-label="Workspace"><bdi>${row.workspace()}</bdi></td>
            <td class="actions">
              @template.console.form(layout = layout, action = path + (identity.active() ? "/disable" : "/enable"), content = @`
                <button class="quiet">${identity.active() ? "Disable" : "Enable"}<span class="visually-hidden"> ${identity.name()}</span></button>
              `)
              @template.console.confirm(layout = layout, action = path + "/remove", verb = "Remove", subject = identity.name(), consequence = "Its pages and handoffs end. The person stays signed in to the site.")
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Add an identity</h2>
  @template.console.form(layout = layout, action = "/identities", content = @`
    <div class="fields">
      <label>Name <input name="name" required maxlength="64" value="${layout.fieldValue("/identities", "name", "")}"></label>
      <label>Origin <input name="origin" required inputmode="url" placeholder="https://example.com" value="${layout.fieldValue("/identities", "origin", "")}"></label>
      <label>Further origins <input name="also" inputmode="url" placeholder="Optional" value="${layout.fieldValue("/identities", "also", "")}"></label>
      @template.console.choice(label = "Browser", name = "browser", choices = model.browsers(), value = layout.fieldValue("/identities", "browser", ""), none = "The workspace’s only one")
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/identities", "workspace", model.list().filter().workspaceName()), none = "The browser’s, or default")
      <button class="primary">Add identity</button>
    </div>
  `)
`)
