@param String text
@param String what
<div class="copy"><pre>${text}</pre><button type="button" data-copy aria-live="polite">Copy<span class="unseen"> ${what}</span></button></div>
