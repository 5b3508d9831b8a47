@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.ListPage<dev.baton.console.pages.HandoffPages.Row> model
@template.console.layout(layout = layout, title = "Handoffs", lead = "Requests that a person take over a page, the unfinished first. Only the person can press Done.", content = @`
  @template.console.notice(notice = layout.notice())
  <div id="webhooks" class="flow" data-live>@template.console.failedWebhooks(layout = layout)</div>
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "No agent has asked for a person lately.", content = @`
    @template.console.handoffTable(layout = layout, rows = model.list().rows())
  `)
`)
