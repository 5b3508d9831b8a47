<%-- A page that is one card, with no navigation. --%>
@param String title
@param gg.jte.Content content
@template.console.document(title = title, content = @`
  <main class="dialog">
    <span class="brand"><img src="/assets/baton.svg" alt="" width="24" height="24">Baton</span>
    <h1>${title}</h1>
    ${content}
  </main>
`)
