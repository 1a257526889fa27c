@param ocbridge.console.Words words
@param java.util.List<ocbridge.common.action.SessionTable.PastDecision> decisions
<details id="decisions" class="muted">
  <summary>${words.say("Latest decisions", "Dernières décisions")}</summary>
  <ul>
    @for(var decision : decisions)
      !{var french = switch (decision.resolution()) {
        case "allowed" -> "autorisée";
        case "always" -> "toujours autorisée";
        case "denied" -> "refusée";
        case "answered" -> "répondue";
        case "timed_out" -> "expirée";
        case "allowed_then_cancelled" -> "autorisée puis annulée";
        case "cancelled" -> "annulée";
        default -> "disparue";
      };}
      <li>#${decision.number()} ${decision.kind()}${words.say(": ", " : ")}${words.say(decision.resolution().replace('_', ' '), french)}@if(decision.decidedBy() != null), ${words.say("by", "par")} ${decision.decidedBy()}@endif</li>
    @endfor
  </ul>
</details>
