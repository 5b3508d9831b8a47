@import java.util.List
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.AuditPages.Model model
!{var search = model.search();}
@template.console.layout(layout = layout, title = "Audit", lead = "Who did what, where, and the outcome, the newest first. It never holds a typed value.", content = @`
  <form class="fields narrow" role="search">
    <label>By <input name="actor" value="${search.actor()}" placeholder="Anyone"></label>
    <label>Agent <input name="agent" value="${search.agent()}" placeholder="Any"></label>
    <label>Action <input name="action" value="${search.action()}" placeholder="handoff"></label>
    <label>Outcome <input name="outcome" value="${search.outcome()}" placeholder="ok or error"></label>
    <label>Within
      <select name="hours">
        @for(List<String> span : List.of(List.of("", "Any time"), List.of("1", "An hour"), List.of("24", "A day"), List.of("168", "A week")))
          <option value="${span.get(0).isEmpty() ? " " : span.get(0)}" selected="${span.get(0).equals(search.hours())}">${span.get(1)}</option>
        @endfor
      </select>
    </label>
    @template.console.choice(label = "In workspace", name = "workspace", choices = model.workspaces(), value = search.workspace(), none = "All")
    <button>Find</button>
  </form>
  <div class="panel">
    @if(model.rows().isEmpty())
      <p class="empty">No entry matches.</p>
    @else
      @template.console.auditTable(rows = model.rows())
    @endif
    @if(model.hasNewer() || model.hasOlder())
      <nav class="pager" aria-label="Pages">
        @if(model.hasNewer())
          <a href="${search.queryBefore("")}">Newest</a>
        @endif
        @if(model.hasOlder())
          <a rel="next" href="${search.queryBefore(Long.toString(model.rows().get(model.rows().size() - 1).entry().number()))}">Older</a>
        @endif
      </nav>
    @endif
  </div>
`)
