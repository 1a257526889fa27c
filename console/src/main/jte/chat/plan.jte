@param ocbridge.console.Words words
@param java.util.List<ocbridge.common.agent.Activity.Step> plan
<details id="plan" open>
  <summary>Plan</summary>
  <ol>
    @for(var step : plan)
      !{var status = switch (step.status()) {
        case PENDING -> words.say("pending", "à faire");
        case RUNNING -> words.say("running", "en cours");
        case DONE -> words.say("done", "fait");
      };}
      <li><span class="mark ${ocbridge.console.page.Formats.lower(step.status())}" role="img" aria-label="${status}"></span>${step.title()}</li>
    @endfor
  </ol>
</details>
