@import dev.baton.console.pages.RecipePages.Row
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListPage<Row> model
!{String workspace = model.list().filter().workspaceName();}
@template.console.layout(layout = layout, title = "Recipes", lead = "Each is the known way to do one task on one site. Search by site, title or health.", content = @`
  @template.console.notice(notice = layout.notice())
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "There is no recipe yet. Agents save them, or you import or crawl some below.", content = @`
    <table>
      <thead><tr><th>Title</th><th>Site</th><th>Health</th><th>Source</th><th>Version</th><th>Workspace</th></tr></thead>
      <tbody>
        @for(Row row : model.list().rows())
          !{var recipe = row.stored().recipe();}
          <tr>
            <th scope="row" class="words"><a href="${row.path()}${model.list().query()}" dir="auto">${recipe.title()}</a></th>
            <td data-label="Site">${recipe.site().name()}</td>
            <td data-label="Health">@template.console.state(word = row.stored().health().toString())</td>
            <td data-label="Source">${recipe.source().toString()}</td>
            <td data-label="Version">${row.stored().version()}</td>
            <td data-label="Workspace"><bdi>${row.workspace()}</bdi></td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  <h2>Import a file</h2>
  <p class="muted">Baton’s JSON, a DevTools Recorder recording or a bangs list, up to 8 MiB. <code>baton recipes import</code> takes larger ones.</p>
  @template.console.form(layout = layout, action = "/recipes/import", upload = true, content = @`
    <div class="fields">
      <label>File <input type="file" name="file" required data-max-bytes="${dev.baton.web.WebServer.MAX_FORM_FILE_BYTES}"></label>
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/recipes/import", "workspace", workspace))
      <button>Import</button>
    </div>
  `)
  <h2>Crawl a site</h2>
  <p class="muted">Learns its searches, forms and navigation, in up to ten seconds.</p>
  @template.console.form(layout = layout, action = "/recipes/crawl", content = @`
    <div class="fields">
      <label>Site <input name="site" required inputmode="url" placeholder="example.com" value="${layout.fieldValue("/recipes/crawl", "site", "")}"></label>
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/recipes/crawl", "workspace", workspace))
      <button>Crawl</button>
    </div>
  `)
  <h2>Export</h2>
  @template.console.form(layout = layout, action = "/recipes/export", content = @`
    <div class="fields">
      <label>Only this site <input name="site" inputmode="url" placeholder="Optional" value="${layout.fieldValue("/recipes/export", "site", "")}"></label>
      @template.console.choice(label = "Workspace", name = "workspace", choices = model.workspaces(), value = layout.fieldValue("/recipes/export", "workspace", workspace))
      <button>Export</button>
    </div>
  `)
`)
