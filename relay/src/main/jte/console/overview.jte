@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.Overview.Model model
@template.console.layout(layout = layout, title = "Overview", lead = "What is going on in this relay, live.", content = @`
  @template.console.notice(notice = layout.notice())
  <div id="overview" class="flow" data-live>
    @if(!model.isSetUp())
      <p class="notice">No agent can work yet. <a href="/setup">Finish the set-up</a>; it takes about two minutes.</p>
    @endif
    @template.console.failedWebhooks(layout = layout)
    <div class="tiles">
      @template.console.tile(path = "/browsers", title = "Browsers", total = model.browsers().total(), content = @`
        @for(var row : model.browsers().rows())
          <li><bdi>${row.browser().name()}</bdi> @template.console.state(word = row.state())</li>
        @endfor
      `)
      @template.console.tile(path = "/identities", title = "Identities", total = model.identities().total(), content = @`
        @for(var row : model.identities().rows())
          <li><bdi>${row.identity().name()}</bdi> @template.console.state(word = row.identity().active() ? "active" : "disabled")</li>
        @endfor
      `)
      @template.console.tile(path = "/agents", title = "Agents", total = model.agents().total(), content = @`
        @for(var row : model.agents().rows())
          !{var agent = row.agent();}
          <li><bdi>${agent.name()}</bdi> <span class="muted">${agent.roles().values().stream().distinct().map(String::valueOf).collect(java.util.stream.Collectors.joining(", "))}</span></li>
        @endfor
      `)
      @template.console.tile(path = "/recipes", title = "Recipes", total = model.recipes().total(), content = @`
        @for(var row : model.recipes().rows())
          <li><bdi>${row.stored().recipe().title()}</bdi> @template.console.state(word = row.stored().health().toString())</li>
        @endfor
      `)
    </div>
    <h2><a href="/handoffs">Live handoffs</a> <span class="muted">${model.handoffs().total()}</span></h2>
    <div class="panel">
      @if(model.handoffs().rows().isEmpty())
        <p class="empty">No agent is waiting for a person.</p>
      @else
        @template.console.handoffTable(layout = layout, rows = model.handoffs().rows())
      @endif
    </div>
    <h2><a href="/audit">Latest in the audit trail</a></h2>
    <div class="panel">@template.console.auditTable(rows = model.latest())</div>
  </div>
`)
