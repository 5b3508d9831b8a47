<%-- The buttons in a managed browser's row. --%>
@param dev.baton.console.PageLayout layout
@param dev.baton.access.Browser browser
@param boolean online
!{String path = "/browsers/" + browser.id().value();}
@template.console.form(layout = layout, action = path + (online ? "/stop" : "/start"), content = @`
  <button class="quiet">${online ? "Stop" : "Start"}<span class="visually-hidden"> ${browser.name()}</span></button>
`)
@template.console.form(layout = layout, action = path + "/invite", content = @`
  <button class="quiet">Add a phone<span class="visually-hidden"> to ${browser.name()}</span></button>
`)
@template.console.confirm(layout = layout, action = path + "/remove", verb = "Remove", subject = browser.name(), consequence = "Its profile is deleted, with every sign-in. Its identities, devices and handoffs end. This cannot be undone.")
