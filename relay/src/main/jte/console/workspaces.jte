@import dev.baton.access.Workspace
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListResult<Workspace> model
@template.console.layout(layout = layout, title = "Workspaces", lead = "A workspace shares nothing with the others. People who share nothing get one each.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model, empty = "", content = @`
    <table>
      <thead><tr><th>Name</th><th>Id</th><th>Its lists</th></tr></thead>
      <tbody>
        @for(Workspace workspace : model.rows())
          <tr>
            <th scope="row"><bdi>${workspace.name()}</bdi></th>
            <td data-label="Id">${workspace.id()}</td>
            <td>
              <div class="links">
                @for(String list : java.util.List.of("browsers", "identities", "agents", "recipes", "notifications"))
                  <a href="/${list}?workspace=${workspace.id()}">${list}<span class="visually-hidden"> in ${workspace.name()}</span></a>
                @endfor
              </div>
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Add a workspace</h2>
  @template.console.form(layout = layout, action = "/workspaces", content = @`
    <div class="fields">
      <label>Name <input name="name" required maxlength="64" value="${layout.fieldValue("/workspaces", "name", "")}"></label>
      <button class="primary">Add workspace</button>
    </div>
  `)
`)
