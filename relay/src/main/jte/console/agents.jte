@import dev.baton.console.pages.AgentPages.Row
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListPage<Row> model
@template.console.layout(layout = layout, title = "Agents", lead = "Each holds a token, and has a role in one or more workspaces. The first is its home.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "There is no agent yet.", content = @`
    <table>
      <thead><tr><th>Name</th><th>Connects by</th><th>Roles</th><td></td></tr></thead>
      <tbody>
        @for(Row row : model.list().rows())
          !{var agent = row.agent(); var shown = row.workspaceIn(model.list().filter()); String path = "/agents/" + agent.id().value();}
          <tr>
            <th scope="row"><bdi>${agent.name()}</bdi></th>
            <td data-label="Connects by"><div>${row.oauthClient().isEmpty() ? "token" : "OAuth"}<small><bdi>${row.oauthClient()}</bdi></small></div></td>
            <td data-label="Roles">@template.console.roles(agent = agent)</td>
            <td class="actions">
              @template.console.modal(id = path + "/role", verb = "Set role", subject = "of " + agent.name(), content = @`
                <p class="question">Set the role of <bdi>${agent.name()}</bdi></p>
                @template.console.roles(agent = agent)
                @template.console.form(layout = layout, action = path + "/role", content = @`
                  @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = shown.name())
                  @template.console.role(value = String.valueOf(agent.roles().get(shown)), orNone = model.workspaces().areSeveral())
                  <div class="buttons">
                    <button class="primary">Save</button>
                    <button type="button" command="close" commandfor="${path}/role">Leave it</button>
                  </div>
                `)
              `)
              @template.console.confirm(layout = layout, action = path + "/revoke", verb = "Revoke", subject = agent.name(), consequence = "Its token stops working at once, and its calls and handoffs end.")
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Add an agent</h2>
  @template.console.form(layout = layout, action = "/agents", content = @`
    <div class="fields">
      <label>Name <input name="name" required maxlength="64" value="${layout.fieldValue("/agents", "name", "")}"></label>
      @template.console.role(value = layout.fieldValue("/agents", "role", "edit"))
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/agents", "workspace", model.list().filter().workspaceName()))
      <button class="primary">Add agent</button>
    </div>
  `)
`)
