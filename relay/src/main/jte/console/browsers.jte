@import dev.baton.access.StoredDevice
@import dev.baton.console.pages.BrowserPages.Row
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListPage<Row> model
@template.console.layout(layout = layout, title = "Browsers", lead = "Each is one paired Chrome profile.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "No browser is paired.", content = @`
    <table>
      <thead><tr><th>Name</th><th>State</th><th>Workspace</th><th>Last seen</th><td></td></tr></thead>
      <tbody>
        @for(Row row : model.list().rows())
          <tr>
            <th scope="row"><bdi>${row.browser().name()}</bdi></th>
            <td data-label="State">@template.console.state(word = row.online() ? "online" : "offline")</td>
            <td data-label="Workspace"><bdi>${row.workspace()}</bdi></td>
            <td data-label="Last seen">
              @if(row.browser().offlineSince() == null)
                now
              @else
                @template.console.time(millis = row.browser().offlineSince())
              @endif
            </td>
            <td class="actions">
              @if(row.online())
                @template.console.form(layout = layout, action = "/browsers/" + row.browser().id().value() + "/practice", content = @`
                  <button class="quiet">Practise<span class="visually-hidden"> a handoff in ${row.browser().name()}</span></button>
                `)
              @endif
              @template.console.confirm(layout = layout, action = "/browsers/" + row.browser().id().value() + "/revoke", verb = "Revoke", subject = row.browser().name(), consequence = "Its connection closes, and its identities, devices and handoffs end. It can be paired again.")
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Their devices</h2>
  <div id="devices" class="panel" data-live>
    @if(model.list().rows().stream().allMatch(row -> row.devices().isEmpty()))
      <p class="empty">None. To finish handoffs away from the desk, a person presses “Add a phone” in Baton’s popup.</p>
    @else
      <table>
        <thead><tr><th>Device</th><th>Browser</th><th>Added</th><th>Last used</th><td></td></tr></thead>
        <tbody>
          @for(Row row : model.list().rows())
            @for(StoredDevice device : row.devices())
              <tr>
                <th scope="row"><bdi>${device.name()}</bdi></th>
                <td data-label="Browser"><bdi>${row.browser().name()}</bdi></td>
                <td data-label="Added">@template.console.time(millis = device.addedAt())</td>
                <td data-label="Last used">
                  @if(device.lastUsedAt() == null)
                    never
                  @else
                    @template.console.time(millis = device.lastUsedAt())
                  @endif
                </td>
                <td class="actions">
                  @template.console.confirm(layout = layout, action = "/devices/" + device.id().value() + "/revoke", verb = "Revoke", subject = device.name(), consequence = "It loses any page that it shows, and can open no other. It can be added again.")
                </td>
              </tr>
            @endfor
          @endfor
        </tbody>
      </table>
    @endif
  </div>
  <h2>Pair a browser</h2>
  @template.console.form(layout = layout, action = "/browsers", content = @`
    <div class="fields">
      <label>Name <input name="name" required maxlength="64" value="${layout.fieldValue("/browsers", "name", "chrome")}"></label>
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/browsers", "workspace", model.list().filter().workspaceName()))
      <button class="primary">Make a pairing link</button>
    </div>
  `)
`)
