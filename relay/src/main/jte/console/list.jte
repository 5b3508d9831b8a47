<%-- One page of a list, with its search. The content is the table, which live.js refreshes. --%>
@param dev.baton.console.pages.ListResult<?> list
@param dev.baton.console.pages.Choices workspaces = new dev.baton.console.pages.Choices(java.util.List.of())
@param String empty
@param gg.jte.Content content
@if(list.total() > 0 || list.filter().isActive())
  <form class="fields" role="search">
    <label>Search <input type="search" name="q" value="${list.filter().search()}"></label>
    @template.console.choice(label = "In workspace", name = "workspace", choices = workspaces, value = list.filter().workspaceName(), none = "All")
    <button>Find</button>
  </form>
@endif
<div id="list" class="panel" data-live>
  @if(list.rows().isEmpty())
    <p class="empty">${list.filter().isActive() ? "Nothing matches." : empty}</p>
  @else
    ${content}
    @if(list.total() > list.filter().size())
      <nav class="pager" aria-label="Pages">
        <span>${list.first()}–${list.last()} of ${list.total()}</span>
        @if(list.page() > 1)
          <a rel="prev" href="${list.queryOf(list.page() - 1)}">Previous</a>
        @endif
        @if(list.last() < list.total())
          <a rel="next" href="${list.queryOf(list.page() + 1)}">Next</a>
        @endif
      </nav>
    @endif
  @endif
</div>
