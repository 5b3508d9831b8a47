@param dev.baton.web.Card card
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="robots" content="noindex">
  <title>${card.title()} · Baton</title>
  <link rel="icon" href="/assets/baton.svg">
  <link rel="stylesheet" href="/assets/card.css">
  @if(!card.state().isEmpty())
    <script type="module" src="/assets/handoff.js"></script>
  @endif
</head>
<body>
<main aria-live="polite">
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
  @if(!card.button().isEmpty())
    <button type="button">${card.button()}</button>
  @endif
</main>
<p id="trouble" role="alert"></p>
</body>
</html>
