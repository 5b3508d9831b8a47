<%-- What the head of every link page has. --%>
@param String title
@param boolean forDevices
@param boolean isLive = false
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="robots" content="noindex">
<title>${title} · Baton</title>
<link rel="icon" href="/assets/baton.svg">
<link rel="stylesheet" href="/assets/card.css">
<%-- This script must find the card before the phone's script takes it out. --%>
@if(isLive)
  <script type="module" src="/assets/handoff.js"></script>
@endif
@if(forDevices)
  <link rel="stylesheet" href="/assets/phone.css">
  <script type="module" src="/assets/phone.js"></script>
@endif
