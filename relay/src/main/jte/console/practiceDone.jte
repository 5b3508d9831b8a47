@template.console.dialog(title = "That was a handoff", content = @`
  <p>A real agent would now carry on in this very tab, and tell you when it needs you again.</p>
  <p>You can close this tab, or go <a href="/setup">back to the set-up</a>.</p>
`)
