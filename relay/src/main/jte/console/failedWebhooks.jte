@param dev.baton.console.PageLayout frame
@for(var webhook : frame.failedWebhooks())
  <p class="problem">The latest delivery to the webhook of <bdi>${webhook.owner()}</bdi> failed. ${webhook.answer()} <a href="/notifications">See the webhooks</a></p>
@endfor
