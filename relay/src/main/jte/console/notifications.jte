@import dev.baton.notify.Format
@import dev.baton.notify.WebhookStatus
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListPage<WebhookStatus> model
@template.console.layout(layout = layout, title = "Notifications", lead = "A webhook tells a chat or a phone that a handoff waits. A workspace with none of its own uses the one that the relay was started with.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "There is no webhook yet.", content = @`
    <table>
      <thead><tr><th>Workspace</th><th>Service</th><th>Latest delivery</th><td></td></tr></thead>
      <tbody>
        @for(WebhookStatus webhook : model.list().rows())
          !{String path = "/notifications/" + webhook.workspaceId();}
          <tr>
            <th scope="row"><bdi>${webhook.workspace() == null ? "The relay’s own" : webhook.workspace()}</bdi></th>
            <td data-label="Service">${webhook.describe()}</td>
            <td data-label="Latest delivery">
              <div>
                @template.console.state(word = webhook.state())
                @if(webhook.answer() != null)
                  <span class="muted">@template.console.time(millis = webhook.triedAt())</span>
                  <div class="muted">${webhook.answer()}</div>
                @endif
              </div>
            </td>
            <td class="actions">
              @template.console.form(layout = layout, action = path + "/test", content = @`
                <button class="quiet">Send a test<span class="visually-hidden"> to the webhook of ${webhook.owner()}</span></button>
              `)
              @if(webhook.workspace() != null)
                @template.console.confirm(layout = layout, action = path + "/remove", verb = "Remove", subject = "the webhook of " + webhook.workspace(), consequence = "The workspace’s handoffs then go to the relay’s webhook, if it has one.")
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Set a workspace’s webhook</h2>
  @template.console.form(layout = layout, action = "/notifications", content = @`
    <div class="fields">
      <label>URL <input name="url" required inputmode="url" autocomplete="off" spellcheck="false" placeholder="It is not shown again"></label>
      <label>Service
        <select name="format">
          <option value="">By the URL’s host</option>
          @for(Format format : Format.values())
            <option value="${format.toString()}" selected="${format.toString().equals(layout.fieldValue("/notifications", "format", ""))}">${format.label()}</option>
          @endfor
        </select>
      </label>
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/notifications", "workspace", model.list().filter().workspaceName()))
      <button class="primary">Set webhook</button>
    </div>
  `)
`)
