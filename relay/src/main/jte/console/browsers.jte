@import dev.baton.access.StoredDevice
@import dev.baton.console.pages.BrowserPages.Row
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListPage<Row> model
@template.console.layout(layout = layout, title = "Browsers", lead = "Each is a person’s own Chrome profile, or a managed browser that the relay runs.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "No browser is paired.", content = @`
    <table>
      <thead><tr><th>Name</th><th>State</th><th>Workspace</th><th>Last seen</th><td></td></tr></thead>
      <tbody>
        @for(Row row : model.list().rows())
          <tr>
            <th scope="row"><bdi>${row.browser().name()}</bdi>@if(row.browser().managed()) <span class="muted">(managed)</span>@endif</th>
            <td data-label="State">
              @template.console.state(word = row.state())
              @if(!row.online() && row.browser().startFailure() != null)
                <p class="muted">Its last start failed. ${row.browser().startFailure()}</p>
              @endif
            </td>
            <td data-label="Workspace"><bdi>${row.workspace()}</bdi></td>
            <td data-label="Last seen">
              @if(row.browser().offlineSince() == null)
                now
              @else
                @template.console.time(millis = row.browser().offlineSince())
              @endif
            </td>
            <td class="actions">
              @if(row.browser().managed())
                @template.console.managedActions(layout = layout, browser = row.browser(), online = row.online())
              @else
                @if(row.online())
                  @template.console.form(layout = layout, action = "/browsers/" + row.browser().id().value() + "/practice", content = @`
                    <button class="quiet">Practise<span class="visually-hidden"> a handoff in ${row.browser().name()}</span></button>
                  `)
                @endif
                @template.console.confirm(layout = layout, action = "/browsers/" + row.browser().id().value() + "/revoke", verb = "Revoke", subject = row.browser().name(), consequence = "Its connection closes, and its identities, devices and handoffs end. It can be paired again.")
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Their devices</h2>
  <div id="devices" class="panel" data-live>
    @if(model.list().rows().stream().allMatch(row -> row.devices().isEmpty()))
      <p class="empty">None. To finish handoffs away from the desk, a person presses “Add a phone” in Baton’s popup. For a managed browser, the button is above.</p>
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
  <h2>Add a managed browser</h2>
  <p class="muted">The relay starts a Chromium for it when it is wanted. Its sign-ins are stored on the relay’s machine, and are not in a backup.</p>
  @template.console.form(layout = layout, action = "/browsers/managed", content = @`
    <div class="fields">
      <label>Its name <input name="name" required maxlength="64" value="${layout.fieldValue("/browsers/managed", "name", "")}"></label>
      @template.console.choice(label = "Its workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/browsers/managed", "workspace", model.list().filter().workspaceName()))
      <label>Sites
        <select name="all_sites">
          <option value="">Ask for each</option>
          <option value="yes" selected="${!layout.fieldValue("/browsers/managed", "all_sites", "").isEmpty()}">Allow all public ones</option>
        </select>
      </label>
      <button>Add browser</button>
    </div>
  `)
`)
