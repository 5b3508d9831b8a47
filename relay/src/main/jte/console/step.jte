<%-- One step of the set-up. live.js refreshes only the heading, so a form below keeps what was typed. --%>
@param String id
@param String title
@param boolean done
@param String status
@param gg.jte.Content content
<li class="panel padded step">
  <div id="${id}" class="heading" data-live aria-live="polite">
    <h2 class="${done ? "done" : null}">${title}<span class="visually-hidden">${done ? " (done)" : ""}</span></h2>
    <p class="muted">${status}</p>
  </div>
  ${content}
</li>
