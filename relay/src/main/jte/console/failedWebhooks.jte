@param dev.baton.console.PageLayout layout
@for(var webhook : layout.failedWebhooks())
  <p class="problem">The latest delivery to the webhook of <bdi>${webhook.owner()}</bdi> failed. ${webhook.answer()} <a href="/notifications">See the webhooks</a></p>
@endfor
