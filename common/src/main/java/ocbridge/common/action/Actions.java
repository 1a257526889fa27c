package ocbridge.common.action;

import ocbridge.common.turn.DailyUsage;

/** The way into the core. Only the class that wires a transport or a feature takes this; each other class takes what it uses. */
public record Actions(
        Conversations conversations,
        Prompting prompting,
        Attaching attaching,
        Retrying retrying,
        Stopping stopping,
        Deciding deciding,
        Choosing choosing,
        Projects projects,
        ProjectFolders folders,
        Undoing undoing,
        Branching branching,
        Reviewing reviewing,
        SessionSearch sessions,
        Resuming resuming,
        StatusQueries status,
        TurnQueries turns,
        SessionTable table,
        DailyUsage dailyUsage,
        Accounting accounting,
        Routing routing,
        AgentHealth health) {}
