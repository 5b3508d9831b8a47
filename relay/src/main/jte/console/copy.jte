<%-- Text with a Copy button. `what` names the text for screen readers. --%>
@param String text
@param String what
<div class="copy"><pre>${text}</pre><button type="button" data-copy aria-live="polite">Copy<span class="visually-hidden"> ${what}</span></button></div>
