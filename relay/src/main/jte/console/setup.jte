@import dev.baton.console.Notice
@param dev.baton.console.PageLayout layout
@param dev.baton.console.pages.SetUpPages.Model model
!{Notice notice = layout.notice();}
@template.console.layout(layout = layout, title = "Set up Baton", lead = "Four steps to an agent that works in your browser. Each is checked off automatically.", content = @`
  @if(notice instanceof Notice.Problem)
    @template.console.notice(notice = notice)
  @endif
  <ol class="steps" data-extension="${dev.baton.protocol.Protocol.EXTENSION_ID}">
    @template.console.step(id = "extension", title = "Add the extension", done = model.paired(), status = "", content = @`
      <div class="until-done flow">
        <p class="muted">Or skip this step and the next: <code>baton serve --browser</code> runs a Chromium that is already paired.</p>
        <p>In Chrome, open this address and turn on <strong>Developer mode</strong>, which must stay on:</p>
        @template.console.copy(text = "chrome://extensions", what = "the address")
        <p>Press <strong>Load unpacked</strong>, and choose this folder:</p>
        @template.console.copy(text = model.extension(), what = "the folder")
        @if(!model.loopback())
          <p class="muted">The folder is on the relay’s machine. If Chrome runs on another, copy it there first.</p>
        @endif
      </div>
      @if(model.isManaged())
        <p class="once-done muted">The managed browser has it. For your own Chrome, its folder is <code>${model.extension()}</code>.</p>
      @else
        <p class="once-done muted">Its folder is <code>${model.extension()}</code>.</p>
      @endif
    `)
    @template.console.step(id = "pairing", title = "Pair the browser", done = model.paired(), status = model.pairingStatus(), content = @`
      <div class="until-done flow">
        @if(notice instanceof Notice.PairingLink)
          @template.console.notice(notice = notice)
        @else
          <p>The extension asks where agents may work. You can change that later, in its popup.</p>
        @endif
        @template.console.form(layout = layout, action = "/browsers", content = @`
          <div class="buttons">
            @if(model.loopback())
              <button class="primary" formaction="/browsers/this" formtarget="_blank">Pair this browser</button>
              <button>Get a link for another</button>
            @else
              <button class="primary">Make a pairing link</button>
            @endif
          </div>
        `)
      </div>
      <p class="once-done muted">If this browser is not among the paired ones, <a href="/browsers">pair it too</a>.</p>
    `)
    @template.console.step(id = "client", title = "Connect a client", done = model.connected(), status = model.connected() ? "A client has connected" : model.hasAgent() ? "Waiting for the client to connect…" : "", content = @`
      @if(notice instanceof Notice.Token)
        @template.console.notice(notice = notice)
      @else
        <div class="until-done flow">
          <p>Your MCP client connects as an agent. Name it, and you get its configuration, ready to paste.</p>
          @template.console.form(layout = layout, action = "/agents", content = @`
            <input type="hidden" name="role" value="edit">
            <div class="fields">
              <label>Agent’s name <input name="name" required maxlength="64" value="${layout.fieldValue("/agents", "name", model.hasAgent() ? "" : "assistant")}"></label>
              <button class="primary">Add agent</button>
            </div>
          `)
          <p class="muted">A client that signs in with OAuth needs only <code>${model.mcpUrl()}</code>.</p>
        </div>
      @endif
    `)
    @template.console.step(id = "practice", title = "Practise a handoff", done = model.practised(), status = model.practised() ? "You pressed Done" : "", content = @`
      <div id="practise" class="flow" data-live>
        @if(!model.practised())
          <p>When a site wants a human, the agent passes the page to you. Try it once; this needs no agent.</p>
        @endif
        @if(model.browsers() > 1)
          <form action="/practice" target="_blank">
            <input type="hidden" name="start" value="here">
            <button class="${model.practised() ? null : "primary"}">${model.practised() ? "Practise again" : "Start the practice"}</button>
          </form>
        @elseif(model.online())
          @template.console.form(layout = layout, action = "/browsers/" + model.browser().id().value() + "/practice", content = @`
            <button class="${model.practised() ? null : "primary"}">${model.practised() ? "Practise again" : "Start the practice"}</button>
          `)
          <p class="muted">It opens in the paired browser, <bdi>${model.browser().name()}</bdi>.</p>
        @else
          <p class="muted">It can start once the paired browser is online.</p>
        @endif
      </div>
      @if(notice instanceof Notice.Done)
        <div class="until-done">@template.console.notice(notice = notice)</div>
      @endif
    `)
  </ol>
  <div id="ready" data-live aria-live="polite">
    @if(model.ready())
      <p class="notice good"><strong>Baton is ready.</strong> Ask your agent to open a site, and <a href="/">watch it in the console</a>.</p>
    @elseif(model.paired() && model.connected())
      <p class="notice">No agent that has connected shares a workspace with a browser. <a href="/agents">Give it a role</a> where one is paired, or <a href="/browsers">pair one</a> in its workspace.</p>
    @endif
  </div>
`)
