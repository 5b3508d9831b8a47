@import dev.baton.recipe.Recipe
@import dev.baton.recipe.Step
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.RecipePages.Version model
!{var stored = model.latest().stored(); Recipe recipe = model.recipe(); String path = model.latest().path(); String here = path + model.listQuery();}
@template.console.layout(layout = layout, title = recipe.title(), lead = "A recipe for " + recipe.site().name() + ", " + recipe.source() + ", in the workspace " + model.latest().workspace() + ".", content = @`
  @template.console.notice(notice = layout.notice())
  @if(!model.isLatest())
    <p class="notice">This is version ${model.number()}. Agents get <a href="${here}">version ${stored.version()}</a>.</p>
  @endif
  <dl class="panel padded">
    @if(model.isLatest())
      <dt>Health</dt>
      <dd>
        @template.console.state(word = stored.health().toString())
        <span class="muted">since @template.console.time(millis = stored.judgedAt())@if(stored.failures() > 0), with ${stored.failures()} confirmed ${stored.failures() == 1 ? "failure" : "failures"}@endif</span>
      </dd>
    @endif
    <dt>Versions</dt>
    <dd class="links">
      @for(int number : model.numbers())
        <a href="${model.pathOf(number)}" aria-current="${number == model.number() ? "true" : null}"><span class="visually-hidden">Version </span>${number}</a>
      @endfor
    </dd>
    <dt>Asked for as</dt>
    <dd>@for(String wording : recipe.wordings())<div dir="auto">${wording}</div>@endfor</dd>
    @if(!recipe.parameters().isEmpty())
      <dt>Parameters</dt>
      <dd>@for(Recipe.Parameter parameter : recipe.parameters())<div><code>${parameter.name()}</code> <bdi>${parameter.description()}</bdi></div>@endfor</dd>
    @endif
    @if(recipe.fastestPath() != null)
      <dt>Fastest path</dt>
      <dd><code>${recipe.fastestPath()}</code></dd>
    @endif
    <dt>Scope</dt>
    <dd><code>${recipe.scope().toString()}</code></dd>
    <dt>Id</dt>
    <dd><code>${stored.id().value()}</code></dd>
  </dl>
  <h2>Steps</h2>
  <div class="panel">
    <table>
      <thead><tr><th>Step</th><th>What</th><td></td></tr></thead>
      <tbody>
        @for(int number = 1; number <= recipe.steps().size(); number++)
          !{Step step = recipe.steps().get(number - 1); String name = "step " + number;}
          <tr>
            <th scope="row">${number}. ${step.action().toString()}</th>
            <td class="words">
              <div class="links">
                @for(String part : java.util.List.of(step.url(), step.locator(), step.value(), step.key()))
                  @if(!part.isEmpty())<code>${part}</code> @endif
                @endfor
                @for(var argument : step.arguments().entrySet())
                  <code>${argument.getKey()}=${argument.getValue().toString()}</code>
                @endfor
                @if(step.irreversible())@template.console.state(word = "irreversible")@endif
                @if(step.safe())@template.console.state(word = "marked safe")@endif
              </div>
              <small dir="auto">${step.description()}</small>
            </td>
            <td class="actions">
              @if(step.irreversible() && model.isLatest())
                @template.console.confirm(layout = layout, action = path + "/steps/" + number + "/mark-safe", back = here, verb = "Mark safe", subject = name, consequence = "Agents will then take this step without the person.", content = @`
                  <input type="hidden" name="version" value="${stored.version()}">
                `)
              @elseif(step.safe() && model.isLatest())
                @template.console.form(layout = layout, action = path + "/steps/" + number + "/unmark-safe", back = here, content = @`
                  <input type="hidden" name="version" value="${stored.version()}">
                  <button class="quiet">Undo<span class="visually-hidden"> marking ${name} safe</span></button>
                `)
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  <div class="buttons">
    @if(model.isLatest())
      @template.console.form(layout = layout, action = path + "/export", content = @`<button>Export</button>`)
    @endif
    @template.console.confirm(layout = layout, action = path + "/remove", back = "/recipes" + model.listQuery(), verb = "Remove", subject = "this recipe", consequence = "All of its versions go with it.")
  </div>
`)
