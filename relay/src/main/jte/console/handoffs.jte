@param dev.baton.console.PageLayout frame
@param dev.baton.console.pages.ListPage<dev.baton.console.pages.HandoffPages.Row> model
@template.console.layout(frame = frame, title = "Handoffs", lead = "Requests that a person take over a page, the unfinished first. Only the person can press Done.", content = @`
  @template.console.notice(notice = frame.notice())
  <div id="webhooks" class="flow" data-live>@template.console.failedWebhooks(frame = frame)</div>
  @template.console.list(list = model.list(), workspaces = model.workspaces(), empty = "No agent has asked for a person lately.", content = @`
    @template.console.handoffTable(frame = frame, rows = model.list().rows())
  `)
`)
