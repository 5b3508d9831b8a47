@param dev.baton.web.Card card
<!DOCTYPE html>
<html lang="en">
<head>
  @template.linkHead(title = card.title(), forDevices = card.offer().script(), isLive = !card.state().isEmpty() || !card.button().isEmpty())
</head>
<body>
<main aria-live="polite" data-starts-browser="${card.offer().startsBrowser()}">
  <header>
    <span class="brand"><img src="/assets/baton.svg" alt="" width="24" height="24">Baton</span>
    @if(!card.state().isEmpty())
      <span class="state" data-state="${card.state()}">${card.status()}</span>
    @endif
  </header>
  <h1>${card.title()}</h1>
  @if(!card.reason().isEmpty())
    <figure>
      <figcaption>In the agent’s words</figcaption>
      <blockquote dir="auto">${card.reason()}</blockquote>
    </figure>
  @endif
  <p>${card.lead()}</p>
  @if(!card.steps().isEmpty())
    <ol>
      @for(String step : card.steps())
        <li>${step}</li>
      @endfor
    </ol>
  @endif
  @if(card.offer().button())
    <button type="button" data-action="continue">Continue here</button>
  @endif
  @if(!card.button().isEmpty())
    <button type="button" data-action="bring-up" class="${card.offer().button() ? "secondary" : null}">${card.button()}</button>
  @endif
  @for(String note : card.offer().notes())
    <p class="note">${note}</p>
  @endfor
</main>
<p id="trouble" role="alert"></p>
</body>
</html>
