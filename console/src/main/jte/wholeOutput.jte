@import ocbridge.console.thread.Output
@param ocbridge.console.Words words
@param ocbridge.common.agent.Transcript.ToolCall view
<form method="dialog"><b>${view.name()}</b><code id="whole-output-subject">${view.subject()}</code><button>${words.say("Close", "Fermer")}</button></form>
@template.output("whole-output-text", Output.of(view.output()), false)
