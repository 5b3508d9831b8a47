@import dev.baton.access.Agent
@param dev.baton.console.Frame frame
@param dev.baton.console.pages.ListPage<Agent> model
@template.console.layout(frame = frame, title = "Agents", lead = "Each holds a token, and has a role in one or more workspaces. The first is its home.", content = @`
  @template.console.notice(notice = frame.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "There is no agent yet.", content = @`
    <table>
      <thead><tr><th>Name</th><th>Roles</th><td></td></tr></thead>
      <tbody>
        @for(Agent agent : model.list().rows())
          !{String path = "/agents/" + agent.id().value();}
          <tr>
            <th scope="row"><bdi>${agent.name()}</bdi></th>
            <td data-label="Roles">
              <div>
                @for(var held : agent.roles().entrySet())
                  <div>${held.getValue().toString()} <span class="muted">in</span> <bdi>${held.getKey().name()}</bdi></div>
                @endfor
              </div>
            </td>
            <td class="actions">
              <button type="button" class="quiet" popovertarget="${path}/role">Set role<span class="unseen"> of ${agent.name()}</span></button>
              <div popover id="${path}/role" role="dialog" aria-label="Set the role of ${agent.name()}">
                <p class="question">Set the role of <bdi>${agent.name()}</bdi></p>
                @template.console.form(frame = frame, action = path + "/role", content = @`
                  @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), none = "Its home")
                  @template.console.role(value = agent.roles().values().stream().findFirst().map(String::valueOf).orElse(""))
                  <div class="buttons">
                    <button class="primary">Save</button>
                    <button type="button" popovertarget="${path}/role">Leave it</button>
                  </div>
                `)
              </div>
              @template.console.confirm(frame = frame, action = path + "/revoke", verb = "Revoke", subject = agent.name(), consequence = "Its token stops working at once, and its calls and handoffs end.")
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Add an agent</h2>
  @template.console.form(frame = frame, action = "/agents", content = @`
    <div class="fields">
      <label>Name <input name="name" required maxlength="64" value="${frame.typed("/agents", "name", "")}"></label>
      @template.console.role(value = frame.typed("/agents", "role", "edit"))
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = frame.typed("/agents", "workspace", model.list().filter().workspaceName()))
      <button class="primary">Add agent</button>
    </div>
  `)
`)
