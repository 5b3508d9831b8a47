@import dev.baton.console.Notice
@import dev.baton.admin.ClientConfiguration
@param Notice notice
@if(notice instanceof Notice.Done done)
  <p class="notice good" role="status" tabindex="-1" autofocus>${done.text()}</p>
@elseif(notice instanceof Notice.Problem problem)
  <p class="problem" role="alert" tabindex="-1" autofocus>${problem.text()}</p>
@elseif(notice instanceof Notice.PairingLink pairing)
  <div class="secret" tabindex="-1" autofocus>
    <p>
      @if(pairing.loopback())
        <a href="${pairing.link()}" target="_blank">Open this link</a> in the Chrome that has the extension,
      @else
        Press Baton’s toolbar button in Chrome, paste this link,
      @endif
      and press Pair. It is good once, for 10 minutes.
    </p>
    @template.console.copy(text = pairing.link(), what = "the pairing link")
  </div>
@elseif(notice instanceof Notice.DeviceLink device)
  <div class="secret" tabindex="-1" autofocus>
    <p>Scan this code with the phone, or open the link there. It is good once, for 10 minutes. Whoever uses it can finish the handoffs of <strong><bdi>${device.browser()}</bdi></strong>, and allow sites there.</p>
    <svg role="img" aria-label="The link as a QR code" width="228" height="228" viewBox="0 0 ${device.code().size()} ${device.code().size()}" shape-rendering="crispEdges">
      <rect width="100%" height="100%" fill="#fff"></rect>
      <path d="${device.code().toSvgPath()}" fill="#000"></path>
    </svg>
    @template.console.copy(text = device.link(), what = "the link")
  </div>
@elseif(notice instanceof Notice.Token token)
  <div class="secret" tabindex="-1" autofocus>
    <p>Added the agent <strong><bdi>${token.agent()}</bdi></strong>. Its token is shown only now:</p>
    @template.console.copy(text = token.token(), what = "the token")
    <div>
      @for(ClientConfiguration client : token.clients())
        <details name="client" open="${client.equals(token.clients().get(0))}">
          <summary>${client.client()}</summary>
          <p class="muted">${client.where()}</p>
          @template.console.copy(text = client.text(), what = "the configuration for " + client.client())
        </details>
      @endfor
    </div>
  </div>
@endif
